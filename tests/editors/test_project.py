"""Findings follow the other files of the project, and its config."""

import pytest

CUDA = "import torch\n\ntorch.ones(1).cuda()\n"
SETTINGS = 'DEVICE = "cuda"\n'
USER = "import torch\nfrom settings import DEVICE\n\ntorch.ones(1).to(DEVICE)\n"
IN_SETTINGS = [("cuda-device-name", '"cuda"')]
UNTRACED = [("untraced-cuda-name", '"cuda"')]
IN_CUDA = [("cuda-method", "cuda")]
PACK = """
rules:
  - id: lab-rule
    category: operator
    severity: error
    message: {en: Not here.}
    match: {call: torch.ones}
"""


@pytest.fixture(params=["polled", "watched"])
def following(request, start, write, project):
    """An editor, and a function that writes or removes a file behind its back."""
    from editors.editor import WATCHING

    is_watched = request.param == "watched"
    editor = start(capabilities=WATCHING) if is_watched else start()
    if is_watched:
        editor.wait_until(lambda: editor.registered)
        assert editor.registered[0].method == "workspace/didChangeWatchedFiles"

    def change(name, content):
        kind = 3 if content is None else 2 if (project / name).exists() else 1
        (project / name).unlink() if content is None else write({name: content})
        if is_watched:
            event = {"uri": editor.uri(name), "type": kind}
            editor.notify("workspace/didChangeWatchedFiles", {"changes": [event]})

    return editor, change


def expect(editor, name, found):
    editor.wait_until(lambda: editor.pushed(name) == found)


def test_an_unsaved_edit_reaches_other_files_until_it_is_closed(editor, write):
    write({"settings.py": SETTINGS, "train.py": USER})
    editor.open("settings.py")
    editor.open("train.py")
    expect(editor, "settings.py", IN_SETTINGS)
    editor.replace("train.py", "torch.ones(1).to", "print")
    expect(editor, "settings.py", [])
    editor.close("train.py")
    expect(editor, "settings.py", IN_SETTINGS)


def test_files_that_come_change_and_go(following):
    editor, change = following
    change("settings.py", SETTINGS)
    editor.open("settings.py")
    expect(editor, "settings.py", UNTRACED)
    for content, found in [
        (USER, IN_SETTINGS),
        ("", UNTRACED),
        (USER, IN_SETTINGS),
        (None, UNTRACED),
    ]:
        change("jobs/train.py", content)
        expect(editor, "settings.py", found)


def test_a_config_that_comes_changes_and_goes(following):
    editor, change = following
    editor.open("a.py", CUDA)
    expect(editor, "a.py", IN_CUDA)
    for name, content, found in [
        ("att-migrate.yaml", "ignore: [cuda-method]\n", []),
        ("att-migrate.yaml", None, IN_CUDA),
        ("pyproject.toml", '[tool.att-migrate]\nexclude = ["a.py"]\n', []),
        ("pyproject.toml", "[tool.att-migrate]\n", IN_CUDA),
    ]:
        change(name, content)
        expect(editor, "a.py", found)


def test_a_pack_is_read_again(following):
    editor, change = following
    change("att-migrate.yaml", "rules: [packs]\nignore: [cuda-method]\n")
    editor.open("a.py", CUDA)
    expect(editor, "a.py", [("not-checked", "import torch")])
    change("packs/lab.yaml", PACK)
    expect(editor, "a.py", [("lab-rule", "torch.ones")])
    change("packs/lab.yaml", PACK.replace("lab-rule", "renamed"))
    expect(editor, "a.py", [("renamed", "torch.ones")])


def test_a_broken_config_is_shown_once_and_spares_other_projects(following):
    editor, change = following
    change("lab/att-migrate.yaml", "chips: a3\n")
    for name in ("lab/a.py", "lab/b.py", "c.py"):
        editor.open(name, CUDA)
    for _ in range(3):
        editor.replace("lab/a.py", "1", "11")
        assert editor.codes("lab/a.py") == ["not-checked"]
    assert editor.found("c.py") == IN_CUDA
    (message,) = editor.shown
    assert "att-migrate.yaml:1: unknown key `chips`" in message
    change("lab/att-migrate.yaml", "chip: a3\n")
    expect(editor, "lab/a.py", IN_CUDA)
    assert editor.shown == [message]


def test_a_config_above_the_workspace_is_polled_in_any_editor(following, write):
    editor, _ = following
    editor.open("a.py", CUDA)
    expect(editor, "a.py", IN_CUDA)
    write({"../att-migrate.yaml": "ignore: [cuda-method]\n"})
    expect(editor, "a.py", [])


def test_each_file_has_the_target_of_its_nearest_requirements(editor, write):
    write({"a/requirements.txt": "torch==2.1.0\n", "b/requirements.txt": "torch==2.9.0\n"})
    editor.open("a/train.py", CUDA)
    editor.open("b/train.py", CUDA)
    assert "torch 2.1 on" in editor.hover("a/train.py", "ones").contents.value
    assert "torch 2.9 on" in editor.hover("b/train.py", "ones").contents.value


def test_a_workspace_folder_is_a_project_without_any_marker(editor, write, project):
    (project / ".git").rmdir()
    write({"settings.py": SETTINGS, "jobs/train.py": USER})
    editor.open("settings.py")
    assert editor.found("settings.py") == IN_SETTINGS
    event = {"added": [], "removed": [{"uri": project.as_uri(), "name": ""}]}
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    assert editor.found("settings.py") == UNTRACED


def test_the_open_file_is_answered_first_and_then_corrected_by_its_project(editor, write):
    placing = "def place(x, device):\n    return x.to(device)\n"
    script = "import torch\nfrom placing import place\n\npass\n"
    write({"placing.py": placing, "train.py": script} | {f"m{n}.py": "" for n in range(60)})
    editor.open("train.py")
    assert editor.found("train.py") == []

    def answers_to(old, new, last):
        editor.history.clear()
        editor.replace("train.py", old, new)
        expect(editor, "train.py", last)
        editor.diagnostics("train.py")
        return [[each.code for each in sent.diagnostics] for sent in editor.history]

    assert answers_to("pass", 'place(torch.ones(1), "cuda")', IN_SETTINGS) == [
        ["untraced-cuda-name"],
        ["cuda-device-name"],
    ]
    # What the project says of a line moves with it, and goes with it.
    assert answers_to("place(", "x = 1\nplace(", IN_SETTINGS) == [["cuda-device-name"]]
    assert answers_to("x = 1\n", "", IN_SETTINGS) == [["cuda-device-name"]]
    assert answers_to('"cuda"', '"cpu"', []) == [[]]


def test_a_large_project_is_read_through_its_open_files(editor, write):
    write({"settings.py": SETTINGS, "train.py": USER} | {f"m{n}.py": "" for n in range(499)})
    editor.open("settings.py")
    assert editor.found("settings.py") == UNTRACED
    editor.open("train.py")
    assert editor.found("settings.py") == IN_SETTINGS
    assert ["more than 500 files" in sent.message for sent in editor.logged] == [True]
