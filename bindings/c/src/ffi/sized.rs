//! Structs that begin with their size, so that a program built with an older header goes on
//! working.
//!
//! Such a struct grows only at its end, and ends in a field of eight bytes, since a field that was
//! added in padding would not change the size.

use super::inputs::{check_array, need};
use super::status::{Failure, Outcome, ZaroffStatus, invalid};

/// # Safety
/// It begins with its size as a `u32`.
pub unsafe trait Growable: Copy + Default {
    /// Its size in the first header that had it. A smaller one is a slip, such as `sizeof` a
    /// pointer, which would have the caller's fields ignored.
    const FIRST_SIZE: usize;
}

/// Names the field that a struct ended with when it was released. That stays as the struct grows.
macro_rules! growable {
    ($c:ident, first ended with $($field:ident).+) => {
        const _: fn($c) -> u32 = |whole| whole.size;
        const _: () = assert!(std::mem::offset_of!($c, size) == 0);
        // SAFETY: the two lines above hold the type and the place of `size`.
        unsafe impl $crate::ffi::Growable for $c {
            const FIRST_SIZE: usize = std::mem::offset_of!($c, $($field).+) + 8;
        }
    };
}

pub(crate) use growable;

fn check_size<T: Growable>(name: &str, size: usize) -> Outcome {
    if size < T::FIRST_SIZE || !size.is_multiple_of(align_of::<T>()) {
        let remedy = "give `sizeof` the struct to its `_init` function, or use `Default` in C#";
        return Err(invalid(format!("`{name}` cannot have a size of {size}; {remedy}")));
    }
    if size > size_of::<T>() {
        let known = size_of::<T>();
        let message = format!(
            "`{name}` has a size of {size}, but this library knows {known}; is the header newer?"
        );
        return Err(Failure::new(ZaroffStatus::Unsupported, message));
    }
    Ok(())
}

/// The caller's fields over the defaults, unless the pointer is null.
///
/// # Safety
/// `given` is null, or points to as many bytes of a `T` as its `size` says.
pub unsafe fn read_sized<T: Growable>(name: &str, given: *const T) -> Outcome<Option<T>> {
    if given.is_null() {
        return Ok(None);
    }
    check_array(name, given, 1)?;
    // SAFETY: it is not null and is aligned, and every version of the struct has the size.
    let size = unsafe { given.cast::<u32>().read() } as usize;
    check_size::<T>(name, size)?;
    let mut whole = T::default();
    // SAFETY: both sides have at least `size` bytes, which are the first fields of a `T`.
    unsafe { (&raw mut whole).cast::<u8>().copy_from_nonoverlapping(given.cast(), size) };
    Ok(Some(whole))
}

/// Writes as many of the defaults as the caller's struct has.
///
/// # Safety
/// `out` is null or points to room for `size` bytes.
pub unsafe fn init_sized<T: Growable>(name: &str, out: *mut T, size: usize) -> Outcome {
    need(name, (!out.is_null()).then_some(()))?;
    check_size::<T>(name, size)?;
    let whole = T::default();
    // SAFETY: both sides have at least `size` bytes, and the size itself is the first four.
    unsafe {
        out.cast::<u8>().copy_from_nonoverlapping((&raw const whole).cast(), size);
        out.cast::<u32>().write_unaligned(size as u32);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As a later release might have it.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Grown {
        size: u32,
        flags: u32,
        old: f64,
        new: f64,
    }

    impl Default for Grown {
        fn default() -> Self {
            Self { size: 24, flags: 1, old: 2.0, new: 3.0 }
        }
    }

    growable!(Grown, first ended with old);

    #[test]
    fn an_older_struct_is_not_overrun_and_gets_the_newer_defaults() {
        // To the older program, `new` is whatever lies after its struct.
        let mut older = Grown { size: 0, flags: 0, old: 0.0, new: -1.0 };
        // SAFETY: it has more than 16 bytes.
        unsafe { init_sized("older", &raw mut older, 16) }.unwrap();
        assert_eq!(older, Grown { size: 16, flags: 1, old: 2.0, new: -1.0 });

        older.old = 5.0;
        // SAFETY: it has the 16 bytes that it says.
        let read = unsafe { read_sized("older", &raw const older) }.unwrap();
        assert_eq!(read, Some(Grown { size: 16, flags: 1, old: 5.0, new: 3.0 }));
    }
}
