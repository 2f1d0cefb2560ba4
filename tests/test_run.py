from tools.run import source_digest


def test_any_edit_leaves_the_compiled_build_behind(tmp_path):
    (tmp_path / "src" / "__pycache__").mkdir(parents=True)
    (tmp_path / "hatch_build.py").touch()
    digests = []
    for name, text in [("a.py", "1"), ("a.py", "2"), ("b.toml", ""), ("__pycache__/a.pyc", "")]:
        (tmp_path / "src" / name).write_text(text)
        digests.append(source_digest(tmp_path))
    assert len(set(digests)) == 3 and digests[2] == digests[3]
