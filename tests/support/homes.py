from .cli import dlstack

SMALL = ("python==3.12", "--gpu", "none", "--name", "small")


class Home:
    """A DLSTACK_HOME whose path would do harm if it were ever more than text."""

    def __init__(self, folder, name="my {{ 6 * 7 }} stacks (é)"):
        self.folder = folder
        self.path = folder / name
        self.current = self.path / "stacks/small/current"
        self.env = {"DLSTACK_HOME": self.path, "JUPYTER_DATA_DIR": folder / "jupyter", "XDG_STATE_HOME": folder}

    def __call__(self, *arguments, **options):
        return dlstack(*arguments, cwd=self.folder, **self.env | options)

    def run(self, *arguments, **options):
        return self("run", *SMALL, *arguments, **options)

    def python(self, code, **options):
        return self("exec", "small", "--", "python", "-c", code, **options).out.strip()
