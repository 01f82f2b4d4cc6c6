"""What import-linter's layers leave open: circles within a layer."""

from graphlib import TopologicalSorter

import grimp

PACKAGES = "tablee_protocol", "tablee_engine", "tablee_server", "tablee_clients", "tablee"


def test_no_modules_import_each_other_even_for_types():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert imports["tablee_server.app"]
    # It raises, and names the modules of a circle.
    TopologicalSorter(imports).prepare()
