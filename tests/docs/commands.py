"""Tells whether a command line is real, by the programs' own --help."""

import re
import shlex
import subprocess
import sys
from functools import cache

from pages import BUILD, ROOT

OPTION = r"(?<![\w-])--[a-z][a-z0-9-]*"
# Other people's programs, in blocks that are not run.
FOREIGN = {".", "apt-get", "cd", "echo", "export", "git", "meson", "ninja",
           "pip", "python3", "sudo", "ulimit"}


@cache
def help_of(*command: str) -> str:
    return subprocess.run([*command, "--help"], capture_output=True,
                          encoding="utf-8", check=True).stdout


def kumiko_help(*command: str) -> str:
    return help_of(str(BUILD / "kumiko"), *command)


def bench_help() -> str:
    return help_of(sys.executable, str(ROOT / "bench" / "run.py"))


def dev_help() -> str:
    return help_of(str(ROOT / "dev"))


def commands_in(help_text: str) -> list[str]:
    return re.findall(r"^  ([a-z]+) ", help_text, re.M)


def options_in(text: str) -> set[str]:
    return set(re.findall(OPTION, text))


def every_kumiko_help() -> str:
    return kumiko_help() + "".join(map(kumiko_help,
                                       commands_in(kumiko_help())))


def simple_commands(script: str) -> list[list[str]]:
    """The words of each command, without leading variable settings."""
    commands: list[list[str]] = []
    for line in script.replace("\\\n", " ").splitlines():
        words = shlex.shlex(line, posix=True, punctuation_chars="|&;")
        words.whitespace_split = True
        commands.append([])
        for word in words:
            if word in ("|", "||", "&&", ";"):
                commands.append([])
            elif commands[-1] or not re.match(r"\w+=", word):
                commands[-1].append(word)
    return [command for command in commands if command]


def check_options(arguments: list[str], help_text: str) -> None:
    unknown = options_in(" ".join(arguments)) - options_in(help_text)
    assert not unknown, f"no such option in: {' '.join(arguments)}"


def check_kumiko(arguments: list[str]) -> None:
    # A word in capitals stands for any command.
    if not arguments or not re.match("[a-z]", arguments[0]):
        return check_options(arguments, every_kumiko_help())
    assert arguments[0] in commands_in(kumiko_help()), arguments
    check_options(arguments, kumiko_help(arguments[0]))


def check_dev(arguments: list[str]) -> None:
    if not arguments or arguments[0].isupper():
        return
    assert arguments[0] in commands_in(dev_help()), arguments
    check_options(arguments,
                  bench_help() if arguments[0] == "bench" else dev_help())


def check_command(words: list[str]) -> None:
    program, *arguments = words
    if program in ("kumiko", "build/kumiko"):
        check_kumiko(arguments)
    elif program == "./dev":
        check_dev(arguments)
    elif built := re.fullmatch(r"build[\w-]*/(.+)/(.+)", program):
        folder, name = built.groups()
        assert name in (ROOT / folder / "meson.build").read_text("utf-8")
    else:
        assert program in FOREIGN or (ROOT / program).is_file(), (
            f"unknown program: {program}")
