"""Run one function in several processes of this machine, which accelerate then finds to be one group."""

import os
import socket
from collections.abc import Callable

import torch

from whychain.errors import WhychainError


def launch(function: Callable[[], None], processes: int) -> None:
    """One process per GPU, or a share of the cores each. `function` must be picklable."""
    if processes == 1:
        function()
        return
    if torch.cuda.is_available() and processes > torch.cuda.device_count():
        raise WhychainError(f"training.processes is {processes}, but there are {torch.cuda.device_count()} GPUs.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    threads = max(1, torch.get_num_threads() // processes)
    try:
        torch.multiprocessing.spawn(_join, (function, processes, port, threads), processes)
    except torch.multiprocessing.ProcessRaisedException as error:
        _, marked, message = str(error).rpartition(f"{WhychainError.__name__}: ")
        if marked:
            raise WhychainError(message.strip()) from error
        raise


def _join(rank: int, function: Callable[[], None], processes: int, port: int, threads: int) -> None:
    group = {"RANK": rank, "LOCAL_RANK": rank, "WORLD_SIZE": processes, "LOCAL_WORLD_SIZE": processes}
    place = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": port, "OMP_NUM_THREADS": threads}
    os.environ.update({name: str(value) for name, value in (group | place).items()})
    torch.set_num_threads(threads)
    function()
    torch.distributed.barrier()
    torch.distributed.destroy_process_group()
