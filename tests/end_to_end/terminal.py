"""What a terminal is shown by a program that writes to it."""
import errno
import os


def read_to_end(screen):
    """Reads a pseudo-terminal until its last writer has closed it.

    One read is not enough: the kernel passes the text on in pieces, some after the writer ends.
    """
    shown = b""
    try:
        while piece := os.read(screen, 65536):
            shown += piece
    except OSError as error:
        # Linux reports the end as an error.
        if error.errno != errno.EIO:
            raise
    return shown.decode()
