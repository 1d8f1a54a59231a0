"""The `dlstack` command."""

from __future__ import annotations

import importlib
import pkgutil

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from . import commands


class Commands(click.Group):
    """Imports only the command that is asked for, so that none waits for another's libraries to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.list_commands(ctx) and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}.{api.did_you_mean(args[0], self.list_commands(ctx))}")
        return super().resolve_command(ctx, args)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="dlstack", prog_name="dlstack")
def main() -> None:
    """Choose deep-learning versions that fit a machine, install them, and prove that they work.

    \b
    A SPEC is written as for pip:
      torch  pytorch==1.7.1  'torch>=2.4'  'torch @ URL'
      tensorflow==1.15.5  jax  cupy  mxnet  chainer  vllm  xformers  flash-attn
      cuda==12.4  cudnn==8.*  python==3.8  nvcc  jupyter
    """
