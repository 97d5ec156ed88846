"""The three ways to install with pip, each into a clean virtual environment."""


def test_pip_install_of_a_checkout_downloads_the_libraries(machine, assert_works, tmp_path):
    checkout = tmp_path / "checkout"
    machine.run("git", "clone", machine.repository, checkout)
    programs = machine.virtual_environment(tmp_path / "venv")
    machine.compile(programs / "pip", "install", "--no-compile", ".[tensorboard]", cwd=checkout)

    assert_works(programs.parent)
    plugins = "from tensorboard import default; print(default.get_dynamic_plugins())"
    assert "MigrationPlugin" in machine.run(programs / "python", "-c", plugins)
    unpacked = " ".join(path.name for path in checkout.glob("build/wheel/_deps/*.d"))
    for library in ("cli11", "fmt", "json", "tomlplusplus", "utf8proc", "yaml-cpp"):
        assert library in unpacked.lower()
    assert machine.run("git", "status", "--porcelain", cwd=checkout) == ""
    machine.run(programs / "pip", "uninstall", "--yes", "att-migrate")
    assert not (programs / "att-migrate").exists()


def test_wheel_built_from_the_source_distribution(machine, assert_works, tmp_path):
    builder = machine.virtual_environment(tmp_path / "builder")
    machine.run(builder / "pip", "install", "build==1.6.1")
    machine.compile(builder / "python", "-m", "build", "-o", tmp_path / "dist", machine.repository)
    (wheel,) = tmp_path.glob("dist/*.whl")
    programs = machine.virtual_environment(tmp_path / "venv")
    machine.run(programs / "pip", "install", "--no-index", wheel)

    assert_works(programs.parent)
    version = machine.run(programs / "att-migrate", "--version").split()[1]
    assert wheel.name.startswith(f"att_migrate-{version}-py3-none-")


def test_pip_install_of_a_git_url(machine, assert_works, tmp_path):
    programs = machine.virtual_environment(tmp_path / "venv")
    machine.compile(programs / "pip", "install", f"git+{machine.repository.as_uri()}")
    assert_works(programs.parent)
