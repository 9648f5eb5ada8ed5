"""Writes the samples that no dependency of the crate can encode. It needs Pillow, NumPy and DracoPy."""

import DracoPy
import numpy as np
from PIL import Image

# A plan of 24 by 16 pixels: a wall in the left third, and floor in the rest.
plan = Image.new("RGB", (24, 16), "white")
plan.paste("black", (0, 0, 8, 16))
plan.save("plan.jpg", quality=95, optimize=True)
plan.save("progressive.jpg", quality=95, progressive=True)
plan.save("plan.gif")
plan.save("lossless.webp", lossless=True)
plan.putalpha(254)
plan.save("lossy.webp", quality=95)

# A square of 15 m, in 450 triangles.
points = np.array([[x, 0, z] for z in range(16) for x in range(16)], dtype=np.float32)
cells = [16 * z + x for z in range(15) for x in range(15)]
faces = np.array([face for at in cells for face in ([at, at + 16, at + 1], [at + 1, at + 16, at + 17])])
with open("square.drc", "wb") as file:
    file.write(DracoPy.encode(points, faces, quantization_bits=4, compression_level=7))
