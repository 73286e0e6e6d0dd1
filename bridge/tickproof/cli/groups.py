"""The tree of commands. A command is built only when it is named."""

import json

import click

from tickproof.cli.command import Command, json_option
from tickproof.operations import catalog
from tickproof.operations.operation import Operation

_ABOUT = """Operate a Minecraft server, and have the game prove what each call did.

Start with `tickproof demo`. Every command takes --json and --help.

Exit codes: 0 pass, 1 fail, 2 usage or bad input, 3 blocked or pending."""

_COMMON = {
    "Start": ["demo", "fixtures", "up", "init", "down"],
    "Look": ["state", "blocks", "entities"],
    "Act": ["use", "step", "cmd"],
    "Prove": ["events", "verify", "report"],
    "Agents": ["mcp", "eval"],
}
"""What `--help` shows. `--help-all` shows every command."""

_ALIASES = {"mod": "jar", "forceload": "load"}


class Group(click.Group):
    """The operations whose names begin with `prefix`."""

    def __init__(self, name: str, prefix: str) -> None:
        super().__init__(name, params=[json_option()], invoke_without_command=True)
        self.callback = self._help_if_alone
        self._prefix = prefix

    def list_commands(self, ctx: click.Context) -> list[str]:  # noqa: ARG002
        rests = (
            name.removeprefix(self._prefix)
            for name in catalog.names()
            if name.startswith(self._prefix)
        )
        return list(dict.fromkeys(rest.partition(".")[0] for rest in rests))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = self._prefix + cmd_name
        if name in catalog.names():
            return Command(catalog.find(name))
        return Group(cmd_name, f"{name}.") if cmd_name in self.list_commands(ctx) else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # `chat` is a command and also the first word of one, so the longer name is tried first.
        if len(args) > 1 and (name := self._prefix + ".".join(args[:2])) in catalog.names():
            return " ".join(args[:2]), Command(catalog.find(name)), args[2:]
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            from tickproof.formats.typed import suggest

            hint = suggest(args[0], self.list_commands(ctx), "")
            ctx.fail(f"There is no command `{args[0]}`. {hint}".strip())
        return args[0], command, args[1:]

    @staticmethod
    def _help_if_alone() -> None:
        ctx = click.get_current_context()
        if ctx.invoked_subcommand is None:
            click.echo(ctx.get_help(), err=True)
            ctx.fail("A command is needed.")


def _version(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        number = version("tickproof")
        click.echo(json.dumps({"version": number}) if ctx.obj else f"tickproof {number}")
        ctx.exit()


def _help_all(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        formatter = ctx.make_formatter()
        _write_commands(formatter, catalog.by_group(), 15)
        with formatter.section("Aliases"):
            formatter.write_dl(
                [(name.ljust(15), f"The same as `{it}`.") for name, it in _ALIASES.items()]
            )
        click.echo(formatter.getvalue(), nl=False)
        ctx.exit()


def _write_commands(
    formatter: click.HelpFormatter, groups: dict[str, list[Operation]], width: int
) -> None:
    for title, operations in groups.items():
        with formatter.section(title):
            formatter.write_dl(
                [(each.name.replace(".", " ").ljust(width), each.summary) for each in operations]
            )


class Root(Group):
    """`tickproof` itself."""

    def __init__(self) -> None:
        super().__init__("tickproof", "")
        self.help = _ABOUT
        self.context_settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
        for flag, callback, doc in (
            ("--version", _version, "Show the version and exit."),
            ("--help-all", _help_all, "List every command and exit."),
        ):
            self.params.append(
                click.Option([flag], is_flag=True, expose_value=False, callback=callback, help=doc)
            )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, [_ALIASES.get(args[0], args[0]), *args[1:]])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Also take `help COMMAND`, `version`, and `--lab NAME` before the command."""
        match args:
            case ["help", "all" | "--all"]:
                args = ["--help-all"]
            case ["help", *command]:
                args = [*command, "--help"]
            case ["version", *options]:
                args = ["--version", *options]
            case ["--lab", name, *command] if command and "--" not in command:
                args = [*command, "--lab", name]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:  # noqa: ARG002
        common = {title: [*map(catalog.find, names)] for title, names in _COMMON.items()}
        _write_commands(formatter, common, 8)
        formatter.write(f"\n`tickproof --help-all` lists all {len(catalog.names())} commands.\n")
