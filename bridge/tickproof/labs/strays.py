"""Labs and servers that `list_labs` cannot show, since their record is unreadable or gone."""

from dataclasses import dataclass

from tickproof.errors import BadInput
from tickproof.labs.engine import Handle
from tickproof.labs.open_run import OpenRunFile
from tickproof.labs.process import end_process, is_running, running_servers
from tickproof.labs.record import LabFolder, all_folders, all_records, labs_dir
from tickproof.labs.runs import keep_abandoned_run


@dataclass(frozen=True)
class Stray:
    """A lab that cannot be used as it is. `pid` is its server's, if that runs."""

    lab: str
    pid: int | None
    problem: str
    fix: str


def find_strays() -> list[Stray]:
    """List the labs that cannot be read, and the servers of this home that no record names."""
    servers = _servers()
    pids = {name: handle["pid"] for name, handle in servers}
    strays = []
    for folder in all_folders():
        name = folder.path.name
        try:
            folder.read()
            OpenRunFile(folder).read()
        except BadInput as error:
            running = f" Its server runs as process {pids[name]}." if name in pids else ""
            strays.append(Stray(name, pids.get(name), error.message + running, error.fix))
    unreadable = {stray.lab for stray in strays}
    for name, handle in _orphans(servers):
        if name not in unreadable:
            problem = f"Process {handle['pid']} is a server of lab {name}, whose record is gone."
            fix = f"End it with `tickproof down --lab {name}`."
            strays.append(Stray(name, handle["pid"], problem, fix))
    return strays


def end_orphans(name: str) -> list[int]:
    """End the servers that were started under this name and have lost their record.

    Returns their process ids. Raises BadInput if the lab has a record that cannot be read, since
    that may still lead to an open run.
    """
    folder = LabFolder.named(name)
    record = folder.read()
    handles = [handle for lab, handle in _orphans(_servers()) if lab == name]
    for handle in handles:
        end_process(handle)
    if record is None:
        keep_abandoned_run(folder)
    return [handle["pid"] for handle in handles]


def _servers() -> list[tuple[str, Handle]]:
    """Find the servers that run in this home's labs. A process keeps a deleted folder's name."""
    labs = labs_dir().resolve()
    found = ((handle, folder.parent) for handle, folder in running_servers())
    return [(lab.name, handle) for handle, lab in found if lab.parent.resolve() == labs]


def _orphans(servers: list[tuple[str, Handle]]) -> list[tuple[str, Handle]]:
    known = {record.instance for _, record in all_records()}
    # One that has ended since we saw it was taken down in the usual way.
    return [(name, it) for name, it in servers if it["instance"] not in known and is_running(it)]
