"""`euchre-qt doctor`: print network diagnostics."""

import textwrap
from argparse import ArgumentParser, Namespace

from euchre_qt.cli import options
from euchre_qt.presenter.text.diagnostics import format_advice, format_finding
from net.discovery.diagnostics import run_diagnostics


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "target", nargs="*", metavar="TABLE | ADDRESS[:PORT] | LINK", help="also try this one"
    )
    options.add_interface_argument(parser)


def run_command(args: Namespace) -> int:
    for finding in run_diagnostics(args.interface, " ".join(args.target)):
        print(f"{'ok' if finding.is_ok else 'CHECK':6}{format_finding(finding)}")
        if advice := format_advice(finding):
            print(textwrap.indent(textwrap.fill(advice, 90), " " * 6))
    return 0
