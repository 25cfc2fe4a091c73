; The Windows installer. build.py passes VERSION, APP_DIRECTORY and INSTALLER.

; Debian's NSIS can make a 64-bit installer, which is the only kind that 64-bit Wine runs.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 16 ; spans the two programs, which are nearly the same

!include Integration.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define OLDEST_BUILD 17763 ; Windows 10 version 1809, the oldest that Qt runs on
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\euchre-qt"
!define CLASSES "Software\Classes"
!define GAME_TYPE "EuchreQt.Game"
!define PRIVATE_RANGES "192.168.0.0/16,10.0.0.0/8,172.16.0.0/12,100.64.0.0/10,169.254.0.0/16,fc00::/7,fe80::/10"

Name "Euchre"
OutFile "${INSTALLER}"
InstallDir "$PROGRAMFILES64\euchre-qt"
RequestExecutionLevel admin ; for the firewall
ManifestDPIAware true
BrandingText "Euchre ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Euchre"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "Euchre Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "..\icons\euchre-qt.ico"
!define MUI_UNICON "..\icons\euchre-qt.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "..\icons\installer.bmp"

!define MUI_WELCOMEPAGE_TITLE "Welcome to Euchre"
!define MUI_WELCOMEPAGE_TEXT "Play solo, or with the family on your home network.$\r$\n$\r$\n\
  Setup puts Euchre ${VERSION} on this PC, and lets PCs and phones on the same network or VPN reach it \
  through the firewall.$\r$\n$\r$\n\
  If you have played here before, your games and settings stay as they are.$\r$\n$\r$\n\
  For 64-bit Windows 10 (version 1809) or later."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Euchre is ready"
!define MUI_FINISHPAGE_TEXT "You will find it on the desktop and in the Start menu.$\r$\n$\r$\n\
  Invite links and saved games (.egn files) now open in Euchre."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Play now"
!define MUI_FINISHPAGE_RUN_FUNCTION PlayAsTheOrdinaryUser
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "Euchre will be removed from this PC. Your games and settings are kept, \
  and will be there if you install it again."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Firewall words
  nsExec::Exec `"$SYSDIR\netsh.exe" advfirewall firewall ${words}`
  Pop $0
!macroend

; Any port, so phones are covered too. Any profile, since Windows marks new networks and VPN adapters Public.
; A VPN peer may be outside the local subnet, so the ranges that the internet cannot route are allowed too.
!macro AllowThroughFirewall program
  !define /redef RULE 'add rule name=Euchre dir=in action=allow program="$INSTDIR\${program}"'
  !insertmacro Firewall '${RULE} profile=any remoteip=localsubnet,${PRIVATE_RANGES}'
!macroend

; A running program cannot be opened for writing. Nobody's game is ended for them.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${ExitDo}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "Euchre is open. Close it, then press Retry.$\r$\n$\r$\nA game in progress is saved." \
        /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Delete only the files that Setup installed. Games are in the user's data directory.
!macro RemoveApp
  !insertmacro WaitUntilClosed Euchre.exe
  !insertmacro WaitUntilClosed euchre-qt.exe
  ${If} ${FileExists} "$INSTDIR\euchre-qt.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\NOTICES.txt"
  ${EndIf}
  Delete "$INSTDIR\Euchre.exe"
  Delete "$INSTDIR\euchre-qt.exe"
  ; By program, so that the Block rules from a dismissed firewall question go too.
  !insertmacro Firewall 'delete rule name=all program="$INSTDIR\Euchre.exe"'
  !insertmacro Firewall 'delete rule name=all program="$INSTDIR\euchre-qt.exe"'
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} ${OLDEST_BUILD}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "Euchre needs 64-bit Windows 10 (version 1809) or later, and this PC's Windows is \
      older. Nothing has been installed." /SD IDOK
    SetErrorLevel 2
    Quit
  ${EndIf}
  SetRegView 64
  SetShellVarContext all
FunctionEnd

; Setup runs as an administrator. The desktop's Explorer does not, and nor does what it is asked to open.
Function PlayAsTheOrdinaryUser
  Exec '"$WINDIR\explorer.exe" "$INSTDIR\Euchre.exe"'
FunctionEnd

Section
  !insertmacro RemoveApp
  SetOutPath "$INSTDIR"
  File "${APP_DIRECTORY}\*.exe"
  File /r /x *.exe "${APP_DIRECTORY}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Euchre.lnk" "$INSTDIR\Euchre.exe"
  CreateShortcut "$DESKTOP\Euchre.lnk" "$INSTDIR\Euchre.exe"

  WriteRegStr HKLM "${CLASSES}\.egn" "" "${GAME_TYPE}"
  WriteRegStr HKLM "${CLASSES}\${GAME_TYPE}" "" "Euchre game"
  WriteRegStr HKLM "${CLASSES}\${GAME_TYPE}\DefaultIcon" "" "$INSTDIR\Euchre.exe,0"
  ; After "--", nothing in a file's name or a link can be taken for an option.
  WriteRegStr HKLM "${CLASSES}\${GAME_TYPE}\shell\open\command" "" '"$INSTDIR\Euchre.exe" start -- "%1"'
  WriteRegStr HKLM "${CLASSES}\euchre" "" "URL:Euchre invite"
  WriteRegStr HKLM "${CLASSES}\euchre" "URL Protocol" ""
  WriteRegStr HKLM "${CLASSES}\euchre\shell\open\command" "" '"$INSTDIR\Euchre.exe" join -- "%1"'
  ${NotifyShell_AssocChanged}

  DetailPrint "Allowing Euchre through the firewall"
  !insertmacro AllowThroughFirewall Euchre.exe
  !insertmacro AllowThroughFirewall euchre-qt.exe

  WriteRegStr HKLM "${APPS_KEY}" DisplayName "Euchre"
  WriteRegStr HKLM "${APPS_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKLM "${APPS_KEY}" DisplayIcon "$INSTDIR\Euchre.exe"
  WriteRegStr HKLM "${APPS_KEY}" Publisher "euchre-qt"
  WriteRegStr HKLM "${APPS_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKLM "${APPS_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKLM "${APPS_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKLM "${APPS_KEY}" NoModify 1
  WriteRegDWORD HKLM "${APPS_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKLM "${APPS_KEY}" EstimatedSize $0
SectionEnd

Function un.onInit
  SetRegView 64
  SetShellVarContext all
FunctionEnd

Section Uninstall
  !insertmacro RemoveApp
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Euchre.lnk"
  Delete "$DESKTOP\Euchre.lnk"

  ReadRegStr $0 HKLM "${CLASSES}\.egn" ""
  ${If} $0 == "${GAME_TYPE}" ; unless another program has taken the type since
    DeleteRegKey HKLM "${CLASSES}\.egn"
  ${EndIf}
  DeleteRegKey HKLM "${CLASSES}\${GAME_TYPE}"
  DeleteRegKey HKLM "${CLASSES}\euchre"
  DeleteRegKey HKLM "${APPS_KEY}"
  ${NotifyShell_AssocChanged}
SectionEnd
