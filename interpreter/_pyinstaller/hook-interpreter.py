# mypy: disable-error-code="import-untyped, import-not-found"
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

datas = [
    *collect_data_files("dsl"),
    *collect_data_files("interpreter"),
    # The native engine compiles the kernel from its source.
    *collect_data_files("interpreter.kernel", include_py_files=True, includes=["**/*.py"]),
]
binaries = collect_dynamic_libs("wasmtime", search_patterns=["*.so", "*.dylib", "*.dll"])
