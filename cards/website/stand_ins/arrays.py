"""As much of NumPy as ipycanvas needs to send its commands. Only ipycanvas can see it."""

from types import MappingProxyType

uint8, int64, float16 = "uint8", "int64", "float16"


class ndarray(bytes):
    dtype, flags = uint8, MappingProxyType({"C_CONTIGUOUS": True})

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)


def frombuffer(data: bytes, dtype: str) -> ndarray:
    return ndarray(data)
