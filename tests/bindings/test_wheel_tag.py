import os
import sys
import unittest
from unittest import mock

from packaging.tags import mac_platforms
from stored import ROOT

with mock.patch.object(sys, "path", [str(ROOT / "src/bindings/python"), *sys.path]):
    import build_backend


def platform_tag(python, machine, system="", target=""):
    with (
        mock.patch("sysconfig.get_platform", return_value=python),
        mock.patch("platform.machine", return_value=machine),
        mock.patch("platform.mac_ver", return_value=(system, ("", "", ""), machine)),
        mock.patch.dict(os.environ, MACOSX_DEPLOYMENT_TARGET=target),
    ):
        return build_backend.wheel_tag().removeprefix("py3-none-")


class WheelTag(unittest.TestCase):
    def test_pip_accepts_it_on_the_mac_that_built_it(self):
        for python in ("macosx-10.9-universal2", "macosx-11.1-arm64", "macosx-14-arm64", "macosx-10.15-x86_64"):
            for machine in ("arm64", "x86_64"):
                for system in ("14.2.1", "26.0", "10.16"):  # the last is what a Python built before macOS 11 is told
                    for target in ("", "10.9", "11", "12.3", "14.2.1"):
                        tag = platform_tag(python, machine, system, target)
                        self.assertIn(tag, list(mac_platforms((26, 0) if system == "26.0" else (14, 2), machine)))

    def test_it_names_what_the_compiler_builds_for(self):
        for machine, system, target, want in (
            ("arm64", "14.2.1", "", "macosx_14_0_arm64"),
            ("arm64", "14.2.1", "12.3", "macosx_12_0_arm64"),
            ("arm64", "14.2.1", "10.9", "macosx_11_0_arm64"),
            ("x86_64", "14.2.1", "10.13", "macosx_10_13_x86_64"),
            ("x86_64", "10.15.7", "", "macosx_10_15_x86_64"),
        ):
            self.assertEqual(platform_tag("macosx-10.9-universal2", machine, system, target), want)

    def test_a_target_that_is_no_version(self):
        with self.assertRaisesRegex(SystemExit, "'sonoma' is no version"):
            platform_tag("macosx-11.0-arm64", "arm64", "14.2", "sonoma")

    def test_other_systems_ignore_the_target(self):
        self.assertEqual(platform_tag("linux-x86_64", "x86_64", target="11.0"), "linux_x86_64")
