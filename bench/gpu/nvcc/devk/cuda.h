// nvcc needs nothing in place of this header.
