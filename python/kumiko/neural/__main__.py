"""python3 -m kumiko.neural"""

import argparse
import inspect
import json
import logging
import os
import signal
import sys
from typing import Any

import torch

from .._messages import Error, UsageError
from . import Encoder, train
from ._storage import ENCODER_FILE


def add_shared_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--data", nargs="+", required=True, metavar="PATH",
        help="files or folders of parsed text")
    add("--ids", metavar="FILE", help="take only these documents")
    add("--format", metavar="NAME", help="if the extension does not say it")
    add("--encoding", metavar="NAME", help="of the data (default: UTF-8)")
    add("--device", default="cpu", metavar="NAME",
        help="PyTorch's, such as cuda (default: cpu)")
    add("--threads", type=int, metavar="N", help="default: one for each core")


def parser_of_commands() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python3 -m kumiko.neural",
        description="A pretrained encoder under the joint model")
    commands = parser.add_subparsers(dest="command", required=True)

    training = commands.add_parser(
        "train", help="train the encoder and the formulas, or go on with it")
    training.set_defaults(**{
        name: parameter.default for name, parameter
        in inspect.signature(train).parameters.items()
        if parameter.kind == parameter.KEYWORD_ONLY})
    add_shared_options(training)
    add = training.add_argument
    add("-o", "--output", required=True, metavar="FOLDER")
    add("--extra", nargs="+", metavar="PATH",
        help="a further corpus, for the encoder's first epochs")
    add("--extra-ids", metavar="FILE", help="take only these of it")
    add("--encoder", metavar="NAME",
        help="a model of the hub, or a folder (default: %(default)s)")
    add("--formulas", nargs="+", metavar="FILE", help="default: joint-neural")
    add("--epochs", type=int, metavar="N", help="default: %(default)s")
    add("--learning-rate", type=float, metavar="RATE",
        help="of the encoder's top layer (default: %(default)s)")
    add("--seed", type=int, metavar="N", help="default: %(default)s")

    scoring = commands.add_parser(
        "scores", help="print the encoder's facts as JSON Lines, for --with")
    scoring.add_argument("folder", help="what train wrote")
    add_shared_options(scoring)
    return parser


def print_scores(folder: str, device: str, **reading: Any) -> None:
    encoder = Encoder.load(os.path.join(folder, ENCODER_FILE), device)
    scores = encoder.scores(**reading)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for name, atoms in scores.items():
        line = json.dumps({"id": name, **atoms}, ensure_ascii=False)
        sys.stdout.buffer.write(f"{line}\n".encode())


def main() -> int:
    options = vars(parser_of_commands().parse_args())
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kumiko").setLevel(logging.INFO)
    if (options["threads"] or 0) > 0:
        torch.set_num_threads(options["threads"])
    try:
        if options.pop("command") == "train":
            train(**options)
        else:
            print_scores(**options)
    except Error as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(main())
