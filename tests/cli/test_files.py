"""What the program writes, and what it leaves when writing fails."""

import os
import pty
import resource
import signal
import subprocess
import time

import pytest

WRITERS = {
    "fit": ("fit", "t.csv", "--family", "gumbel", "--draws", 99, "--report"),
    "rank": ("rank", "t.csv", "--families", "gumbel,normal", "--draws", 99, "--report"),
    "compare": ("compare", "t.csv", "normal", "--report"),
    "map": ("map", "t.csv", "--from", "t.csv", "--to", "normal", "--output"),
    "summarize": ("summarize", "t.csv", "--output"),
}


@pytest.fixture(params=WRITERS)
def writer(request, wasserfit, peaks):
    wasserfit.table("t.csv", x=peaks)
    return WRITERS[request.param]


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(wasserfit, writer, tmp_path):
    target = tmp_path / "out"
    target.write_text("earlier")
    target.chmod(0o600)
    (tmp_path / "link").symlink_to("out")
    wasserfit(*writer, "link")
    assert target.stat().st_size > 500
    assert target.stat().st_mode & 0o777 == 0o600
    assert (writer[-1] == "--report") == (b"<svg" in target.read_bytes())
    assert wasserfit.files() == ["link", "out", "t.csv"]


def test_an_input_is_never_replaced(wasserfit, writer, tmp_path):
    before = (tmp_path / "t.csv").read_bytes()
    (tmp_path / "link").symlink_to("t.csv")
    assert "also an input" in wasserfit.fails(2, *writer, "./link")
    assert (tmp_path / "t.csv").read_bytes() == before


def test_a_failed_write_leaves_the_earlier_file(wasserfit, writer, tmp_path):
    (tmp_path / "out").write_text("earlier")
    full = {resource.RLIMIT_FSIZE: 100}
    assert "cannot write out" in wasserfit.fails(1, *writer, "out", limits=full)
    assert "cannot write absent/out" in wasserfit.fails(1, *writer, "absent/out")
    assert (tmp_path / "out").read_text() == "earlier"
    assert wasserfit.files() == ["out", "t.csv"]


@pytest.mark.parametrize("command", [("--help",), ("families",), ("compare", "normal", "gumbel")])
def test_a_closed_pipe_or_a_full_disk_is_no_success(wasserfit, command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        assert wasserfit(*command, stdout=closed, status=1) == ("", "")
    with open("/dev/full", "wb") as full:
        assert "No space left" in wasserfit.fails(1, *command, stdout=full)


def test_map_does_not_append_to_its_own_input(wasserfit, tmp_path):
    wasserfit.table("t.csv", x=[1, 2])
    with open(tmp_path / "t.csv", "ab") as same:
        command = "map", "t.csv", "--from", "normal", "--to", "gumbel"
        assert "also an input" in wasserfit.fails(2, *command, stdout=same)


def test_dev_stdout_is_appended_to_and_not_replaced(wasserfit, tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    command = "map", "-", "--from", "uniform", "--to", "uniform", "--output", "/dev/stdout"
    with open(tmp_path / "log", "ab") as log:
        wasserfit(*command, stdin="x\n0.5\n", stdout=log)
    assert (tmp_path / "log").read_text() == "earlier\nx,x_mapped\n0.5,0.5\n"


def test_a_closed_standard_error_leaves_no_note_in_the_output(wasserfit, tmp_path):
    wasserfit.table("t.csv", x=[0.5, "NA"])
    line = '"$0" map t.csv --from uniform --to uniform --output out 2>&-'
    subprocess.run(["sh", "-c", line, wasserfit.path], cwd=tmp_path, check=True)
    assert (tmp_path / "out").read_text() == "x,x_mapped\n0.5,0.5\nNA,\n"


def test_an_endless_stream_named_twice_is_refused(wasserfit, memory_cap):
    errors = wasserfit.fails(1, "compare", "/dev/zero", "/dev/zero", limits=memory_cap(1000))
    assert "200 MB" in errors


def test_an_interrupt_leaves_no_file(wasserfit, tmp_path):
    command = [wasserfit.path, "summarize", "-", "--output", "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=tmp_path) as process:
        # This is more than a pipe holds, so the program is reading by the time it is taken.
        process.stdin.write(b"1\n" * 500_000)
        process.stdin.flush()
        assert wasserfit.files()
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert wasserfit.files() == []


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(wasserfit, terminal):
    screen, device = pty.openpty() if terminal else os.pipe()
    command = [wasserfit.path, "summarize", "-", "--output", os.devnull]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=device) as process:
        for pause in (0.55, 0):
            process.stdin.write(b"1\n" * 500_000)
            process.stdin.flush()
            time.sleep(pause)
    assert process.returncode == 0
    assert (b"\rreading: " in os.read(screen, 4096)) == terminal
    os.close(screen)
    os.close(device)
