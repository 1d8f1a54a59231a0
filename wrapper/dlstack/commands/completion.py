from __future__ import annotations

import click


@click.command("completion")
@click.argument("shell_name", metavar="bash|zsh|fish", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell_name: str) -> None:
    """Print the script for tab completion. To use it: eval "$(dlstack completion bash)"."""
    from click.shell_completion import shell_complete

    shell_complete(
        click.get_current_context().find_root().command, {}, "dlstack", "_DLSTACK_COMPLETE", f"{shell_name}_source"
    )
