"""Drives libtilth-physics through ctypes. Usage: physics_api.py LIBRARY"""
import sys
from ctypes import CDLL, CFUNCTYPE, POINTER, addressof, c_char_p, c_double, c_size_t, c_void_p

DENSE, DOUBLE = 0, 0
tilth = CDLL(sys.argv[1])
tilth.tilthCreate.restype = c_void_p
tilth.tilthError.restype = tilth.tilthMissing.restype = c_char_p
tilth.tilthColumn.restype = POINTER(c_double)
tilth.tilthTime.restype = c_double
engine = c_void_p(tilth.tilthCreate())


def call(name, *arguments):
    assert getattr(tilth, name)(engine, *arguments) == 0, tilth.tilthError(engine)


# Positions stay in Python's own arrays.
x, y, z = ((c_double * 2)() for _ in range(3))
call("tilthLend", b"position", DOUBLE, 3, (c_void_p * 3)(*map(addressof, (x, y, z))), c_size_t(2))
for name, components in (b"mass", 1), (b"velocity", 3), (b"force", 3):
    call("tilthDeclare", name, DENSE, DOUBLE, components)
call("tilthAddBodies", c_size_t(2))
assert tilth.tilthAddBodies(engine, c_size_t(1)) == 1 and b"room" in tilth.tilthError(engine)
tilth.tilthColumn(engine, b"mass", 0)[1] = 3
call("tilthSwitchLaw", b"motion", 1)
call("tilthSwitchLaw", b"gravity", 1)
assert tilth.tilthMissing(engine, b"gravity") == b"gravity-field"


@CFUNCTYPE(None, c_void_p, POINTER(c_double), POINTER(c_double))
def earth(_, position, values):
    values[1] = -9.81


call("tilthSetField", b"gravity-field", 4, earth, None)
call("tilthSetStep", c_double(0.01))
call("tilthAdvance", c_double(1.005))
assert abs(tilth.tilthTime(engine) - 1) < 1e-9 and y[0] == 0
call("tilthRemoveBody", c_size_t(0))
call("tilthAdvance", c_double(0.995))
assert abs(y[0] + 9.81 * 2**2 / 2) < 1e-9, y[0]
tilth.tilthDestroy(engine)
