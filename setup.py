"""Has CMake build the extension, and puts the IFC reader beside it."""

import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        package = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        subprocess.run([Path(__file__).resolve().parent / "python/install.sh", sys.executable, package], check=True)


setup(
    ext_modules=[Extension("voxway._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build/setuptools"}, "egg_info": {"egg_base": "python"}},
)
