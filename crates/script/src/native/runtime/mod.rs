//! What compiled code runs on: the record that it keeps its work in, and the helpers that it calls
//! for whatever is too long to be written out in place.

mod arena;
pub(super) mod lists;
#[expect(unsafe_code, reason = "it reads the memory of compiled rules")]
mod raw;
pub(super) mod shape;
pub(super) mod states;
pub(super) mod strings;
pub(super) mod tables;
mod values;

use fewest_search::general::Word;

pub(super) use self::arena::{Arena, OVERRUN};
pub(super) use self::raw::Frame;
use super::fault::Cause;

pub(super) type Done = Result<(), Cause>;

/// A compiled function. It reads its arguments at the first address and writes its result at the
/// second, and gives whether it has failed.
pub(super) type Compiled = unsafe extern "C" fn(*mut Runtime, *const Word, *mut Word) -> Word;
/// A helper, which is given the address of a [`Frame`] and gives the same.
pub(super) type Helper = extern "C" fn(&mut Runtime, Word) -> Word;

/// The [`Helper`] that calls a function of a runtime and a frame.
macro_rules! helper {
    ($function:path) => {{
        use $crate::native::runtime::{Frame, Helper, Runtime};
        extern "C" fn call(runtime: &mut Runtime, frame: i64) -> i64 {
            let Err(cause) = $function(runtime, Frame::at(frame)) else { return 0 };
            runtime.cause = Some(cause);
            1
        }
        call as Helper
    }};
}
pub(super) use helper;

/// Compiled code reads and writes the words of this by their offsets.
#[repr(C)]
#[derive(Default)]
pub(super) struct Runtime {
    /// The addresses of the free part of the arena's current chunk.
    pub cursor: Word,
    pub limit: Word,
    /// The steps that are left.
    pub fuel: Word,
    /// The turns that are left, if the code counts them.
    pub turns: Word,
    /// It is 0 while the top level runs, and 1 from then on.
    pub epoch: Word,
    /// The address of the global variables.
    pub globals: Word,
    /// No call may take the stack below this address.
    pub stack_floor: Word,
    /// The addresses of the free part of the list of moves.
    pub moves_cursor: Word,
    pub moves_limit: Word,
    pub distance: Word,
    pub least_cost: Word,
    /// After a fault, the number of its site and the two numbers that go with its cause.
    pub site: Word,
    pub details: [Word; 2],
    /// Why a helper has failed.
    pub cause: Option<Cause>,
    /// The names of the moves end to end, and where each ends.
    pub names: Vec<u8>,
    pub name_ends: Vec<usize>,
    pub arena: Arena,
    /// Where helpers write a string whose length they do not know yet.
    buffer: Vec<u8>,
}

impl Runtime {
    #[inline(always)]
    fn spend(&mut self, steps: u64) -> Done {
        self.fuel = self.fuel.saturating_sub_unsigned(steps);
        if self.fuel < 0 { Err(Cause::Steps) } else { Ok(()) }
    }

    /// The address of this many new bytes. It is aligned for words.
    #[inline(always)]
    fn allocate(&mut self, bytes: Word) -> Result<Word, Cause> {
        let mut address = (self.cursor + 7) & !7;
        if bytes > self.limit - address {
            self.refill(bytes)?;
            address = self.cursor;
        }
        self.cursor = address + bytes;
        self.spend(bytes as u64 / OVERRUN as u64)?;
        Ok(address)
    }

    /// Goes on to a chunk with room for this many bytes.
    #[cold]
    pub fn refill(&mut self, bytes: Word) -> Done {
        (self.cursor, self.limit) = self.arena.next_chunk(bytes as usize).ok_or(Cause::Memory)?;
        Ok(())
    }
}

/// Takes a number of bytes that do not fit in the current chunk, and gives an address for them.
pub(super) fn allocate_elsewhere(runtime: &mut Runtime, mut frame: Frame) -> Done {
    runtime.refill(frame.take::<1>()[0])?;
    frame.give([runtime.cursor]);
    Ok(())
}
