<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-euchre-game-notation">
    <comment>Euchre game</comment>
    <sub-class-of type="application/json"/>
    <icon name="euchre-qt"/>
    <glob pattern="*.egn"/>
  </mime-type>
</mime-info>
