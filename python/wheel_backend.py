"""Builds Tilth's wheel for pip, with CMake and nothing that pip would have to download.

The wheel holds the engine, its laws and its importer. They use the libraries of the system that built them.
`--config-settings build=FOLDER` names a build folder to use.
"""

import base64
import hashlib
import os
import re
import subprocess
import sysconfig
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
VERSION = re.findall(r"project\(Tilth VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())[0]
METADATA = f"""Metadata-Version: 2.1
Name: tilth
Version: {VERSION}
Summary: Shape terrains, arrange scenes, run physics and plan sensor networks
License: GPL-3.0-or-later
Requires-Python: >=3.11
Requires-Dist: numpy
"""
Settings = dict[str, str] | None


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    build = Path((config_settings or {}).get("build", SOURCE / "build-wheel"))
    if not (build / "build.ninja").exists():
        subprocess.run(["cmake", "-S", SOURCE, "-B", build, "-G", "Ninja", "-DTILTH_EDITOR=OFF"], check=True)
    jobs = str(len(os.sched_getaffinity(0)))
    subprocess.run(["cmake", "--build", build, "--parallel", jobs, "--target", "tilth_python"], check=True)

    files = {f"tilth/{file.name}": file for file in (build / "python/tilth").iterdir() if file.is_file()}
    for pattern in "bin/tilth-importer", "lib/libtilth.so.1", "lib/tilth/laws/*.so":
        files |= {f"tilth/{file.relative_to(build)}": file for file in build.glob(pattern)}
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_")
    about = f"tilth-{VERSION}.dist-info"
    contents = {name: file.read_bytes() for name, file in sorted(files.items())}
    contents[f"{about}/LICENSE"] = (SOURCE / "LICENSE").read_bytes()
    contents[f"{about}/METADATA"] = METADATA.encode()
    contents[f"{about}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: tilth\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = [f"{name},sha256={digest_of(data)},{len(data)}\n" for name, data in contents.items()]
    contents[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()

    wheel = Path(wheel_directory) / f"tilth-{VERSION}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if "/bin/" in name else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    name = f"tilth-{VERSION}"
    archive = Path(sdist_directory).resolve() / f"{name}.tar.gz"
    about = f"--add-virtual-file={name}/PKG-INFO:{METADATA}"
    subprocess.run(["git", "-C", SOURCE, "archive", f"--prefix={name}/", about, "-o", archive, "HEAD"], check=True)
    return archive.name


def digest_of(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
