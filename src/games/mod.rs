//! Projects that are written with the public builder alone.
