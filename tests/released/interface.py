"""Lists the public interface of the installed Tickproof, one name a line.

`python tests/released/interface.py` prints the list. A later release may only add to it.
"""

import asyncio
import inspect
import json
import subprocess
import sys
import zipfile

import click
import pytest
from mcp import Client, StdioServerParameters

import tickproof
from tickproof import assets, pytest_plugin
from tickproof.cli.groups import Root
from tickproof.labs.toolchain import find_java
from tickproof.operations import catalog


def interface():
    parts = (_python(), _pytest(), _commands(), asyncio.run(_mcp()), _protocol(), _probe_api())
    return sorted({line for part in parts for line in part})


def _argument(place, name, required):
    """An optional argument has both lines, so making it required removes one."""
    yield f"{place} {name}"
    if not required:
        yield f"{place} {name} optional"


def _python():
    for name in tickproof.__all__:
        exported = getattr(tickproof, name)
        yield from _callable(f"python {name}", exported)
        if inspect.isclass(exported):
            yield from _callable(f"python {name}", exported.__init__)
            yield from (f"python {name} is-a {base.__name__}" for base in _public_bases(exported))
            for member in {*dir(exported), *inspect.get_annotations(exported)}:
                if not member.startswith("_") and not hasattr(Exception, member):
                    yield from _callable(f"python {name}.{member}", getattr(exported, member, None))


def _public_bases(cls):
    bases = cls.__mro__[1:]
    return [it for it in bases if it.__name__ in tickproof.__all__ or it in (dict, Exception)]


def _callable(place, function):
    yield place
    if not inspect.isfunction(function):
        return
    for index, param in enumerate(inspect.signature(function).parameters.values()):
        if param.name != "self" and param.kind not in (param.VAR_KEYWORD, param.VAR_POSITIONAL):
            yield from _argument(place, param.name, param.default is param.empty)
            if param.kind is not param.KEYWORD_ONLY:
                yield f"{place} {param.name} at {index}"


def _pytest():
    parser = pytest.Parser(_ispytest=True)
    pytest_plugin.pytest_addoption(parser)
    for option in parser.getgroup("tickproof").options:
        yield from (f"pytest {name}" for name in option.names())
    yield from (f"pytest {name}" for name in dir(pytest_plugin) if name.startswith("tickproof_"))


def _commands():
    root = Root()
    context = click.Context(root)
    for name in catalog.names():
        words = name.split(".")
        command = root.resolve_command(context, words)[1]
        place = f"command {' '.join(words)}"
        yield place
        for index, param in enumerate(command.params):
            for flag in (*param.opts, *param.secondary_opts):
                yield from _argument(place, flag, param.required)
            if isinstance(param, click.Argument):
                earlier = sum(isinstance(it, click.Argument) for it in command.params[:index])
                yield f"{place} {param.name} at {earlier}"


async def _mcp():
    server = StdioServerParameters(command=sys.executable, args=["-m", "tickproof", "mcp"])
    lines = []
    async with Client(server) as client:
        for tool in (await client.list_tools()).tools:
            place, schema = f"mcp {tool.name}", tool.input_schema
            lines.append(place)
            for name, param in schema["properties"].items():
                lines += _argument(place, name, name in schema.get("required", ()))
                lines += [f"{place} {name} = {value}" for value in param.get("enum", ())]
    return lines


def _protocol():
    for operation in json.loads(assets.operations_file().read_bytes())["operations"]:
        place = f"protocol {operation['name']}"
        yield place
        for name, param in operation["params"].items():
            yield from _argument(place, name, param.get("required", False))


def _probe_api():
    jar = assets.probe_api_jar()
    with zipfile.ZipFile(jar) as archive:
        names = [it for it in archive.namelist() if it.startswith("dev/tickproof/probe/")]
    classes = [it.removesuffix(".class") for it in names if it.endswith(".class")]
    javap = [find_java().java.with_stem("javap"), "-public", "-cp", jar, *classes]
    owner = ""
    for line in subprocess.check_output(javap, text=True, timeout=60).splitlines():
        if line.startswith("public"):
            owner = line.partition("dev.tickproof.probe.")[2].split()[0]
        elif line.startswith("  "):
            yield f"probe {owner} {line.strip()}"


if __name__ == "__main__":
    print("\n".join(interface()))
