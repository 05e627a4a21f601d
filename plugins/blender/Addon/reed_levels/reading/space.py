"""From Blender's axes and units, with +Z up, to Reed's, with +Y up."""

import math
from array import array

from mathutils import Matrix, Vector

from ..properties import Json
from .output import rounded

IDENTITY = Matrix.Identity(4).freeze()
TURN = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1))).freeze()
MIRROR = Matrix.Diagonal((-1, 1, 1, 1)).freeze()

SHEAR_TOLERANCE = 2e-5
"""The cosine between two axes, up to which they count as square."""
JACOBI_SWEEPS = 8


class Space:
    def __init__(self, metres: float) -> None:
        self.metres = metres
        """In one of Blender's units."""
        self.points = TURN @ Matrix.Scale(metres, 4)
        self.back = TURN.transposed()

    def convert(self, matrix: Matrix) -> Matrix:
        """The transform that does to converted points what `matrix` does to Blender's."""
        converted = TURN @ matrix @ self.back
        converted.translation *= self.metres
        return converted


def columns(matrix: Matrix) -> "array[float]":
    """In the layout of a ReedAffine."""
    return array("f", [value for column in matrix.col for value in column[:3]])


def is_near(a: Matrix, b: Matrix) -> bool:
    return all((x - y).length <= 1e-4 * (1 + y.length) for x, y in zip(a.col, b.col, strict=True))


def is_sheared(matrix: Matrix) -> bool:
    x, y, z = matrix.to_3x3().normalized().col
    return bool(max(abs(x.dot(y)), abs(y.dot(z)), abs(z.dot(x))) > SHEAR_TOLERANCE)


def split_shear(matrix: Matrix) -> tuple[Matrix, Matrix]:
    """A transform with no shear and a rotation, whose product is `matrix`.

    This is a singular value decomposition, which turns pairs of axes until all are square.
    """
    outer, inner = matrix.to_3x3(), Matrix.Identity(3)
    for i, j, axis in ((0, 1, "Z"), (1, 2, "X"), (2, 0, "Y")) * JACOBI_SWEEPS:
        a, b = outer.col[i], outer.col[j]
        angle = math.atan2(2 * a.dot(b), a.length_squared - b.length_squared) / 2

        # A turn that swapped two axes would keep some pair from ever having its turn.
        turn = Matrix.Rotation(math.remainder(angle, math.pi / 2), 3, axis)
        outer, inner = outer @ turn, turn.transposed() @ inner
    return Matrix.Translation(matrix.translation) @ outer.to_4x4(), inner.to_4x4()


def decompose(matrix: Matrix, signs: Vector | None = None) -> tuple[Vector, Vector, Vector]:
    """Position, quaternion and scale. A mirror is put on the axes that `signs` has negative."""
    basis = matrix.to_3x3()
    scale = Vector([column.length for column in basis.col])
    for axis, sign in enumerate(signs or ()):
        scale[axis] = math.copysign(scale[axis], sign)
    if basis.determinant() * scale.x * scale.y * scale.z < 0:
        scale.x = -scale.x

    axes = [column / size if size else None for column, size in zip(basis.col, scale, strict=True)]
    for axis in range(3):
        after, before = axes[(axis + 1) % 3], axes[(axis + 2) % 3]
        if axes[axis] is None:
            # A scale of zero leaves an axis to be found from the others.
            other = after or before or Vector((0, 0, 1))
            axes[axis] = (
                after.cross(before) if after and before else other.orthogonal()
            ).normalized()

    w, x, y, z = Matrix(axes).transposed().to_quaternion()
    return matrix.translation, Vector((x, y, z, w)) * math.copysign(1, w), scale


def transform(matrix: Matrix, signs: Vector | None = None) -> Json:
    position, rotation, scale = decompose(matrix, signs)
    return {
        "position": [rounded(value) for value in position],
        "rotation": [rounded(value) for value in rotation],
        "scale": [float(f"{rounded(value):.6g}") for value in scale],
    }
