"""Score answers against a key, as SENSEVAL's scorer2 or the unified framework's scorer does.

Each file's format is recognised from its lines, and the key's decides which summary is printed:

  senseval   item instance tag[/weight]... [!! comment]
  unified    instance sense_key...
"""

import argparse
import json
import sys

from bnwsd.scoring import FORMATS, GRAINS, score_files
from bnwsd.visible import visible

EXAMPLES = """
bnwsd score answers.txt key.txt
bnwsd score answers.txt key.txt sensemap.txt -g coarse -m
bnwsd score system.key.txt ALL.gold.key.txt --json
"""

_WARNINGS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("answers", metavar="ANSWERS", help="a system's answers")
    add("key", metavar="KEY", help="the right answers")
    # With nargs="?", Python 3.11 would refuse a sense map after a flag, which scorer2 takes.
    add("sense_map", metavar="[SENSEMAP]", help="the hierarchy of tags, for -g").required = False
    add("-g", "--grain", choices=GRAINS, default="fine", help="how to count related tags")
    add("-m", "--minimal", action="store_true", help="skip instances with several right tags")
    add("-v", "--verbose", action="store_true", help="list each instance, and every warning")
    add("--json", action="store_true", help="write one JSON object in place of the summary")
    add(
        "--whole-map",
        action="store_true",
        help="use every line of an unsorted sense map, which scorer2 does not",
    )
    add("--format", choices=FORMATS, help="both files' format (default: recognise each)")
    add("--encoding", default="utf-8", help="the files' encoding (default: utf-8)")


def run(arguments: argparse.Namespace) -> int:
    score = score_files(
        arguments.answers,
        arguments.key,
        arguments.sense_map,
        grain=arguments.grain,
        minimal=arguments.minimal,
        whole_map=arguments.whole_map,
        file_format=arguments.format,
        encoding=arguments.encoding,
    )
    shown = list(score.warnings if arguments.verbose else score.warnings[:_WARNINGS_SHOWN])
    if hidden := len(score.warnings) - len(shown):
        shown.append(f"and {hidden:,} more; -v lists them all")
    for warning in shown:
        print(f"bnwsd: warning: {visible(warning)}", file=sys.stderr)

    if arguments.json:
        record = score.to_dict()
        if arguments.verbose:
            record["instances"] = [instance.to_dict() for instance in score.instances]
        print(json.dumps(record))
        return 0
    if arguments.verbose:
        for instance in score.instances:
            print(visible(instance.describe()))
    print(score.summary(), end="")
    return 0
