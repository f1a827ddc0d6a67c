"""Only what pyproject.toml cannot say: the cffi kernel, built against the stable ABI."""

from setuptools import setup

setup(cffi_modules=["csrc/build_kernel.py:ffi"], options={"bdist_wheel": {"py_limited_api": "cp311"}})
