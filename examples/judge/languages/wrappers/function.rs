// Call an entry that is a Rust closure or fn: PROGRAM [GRID]...
// UNSCRAMBLE_HELPERS

mod unscramble_judge {
    use std::io::{Read, Write};
    use std::panic::{catch_unwind, AssertUnwindSafe};

    /// What a function may return.
    pub trait Moves {
        fn print(self);
    }

    impl Moves for () {
        fn print(self) {}
    }

    macro_rules! printed_as {
        ($($kind:ty => $text:ty),*) => {$(
            impl Moves for $kind {
                fn print(self) {
                    print!("{}", <$text>::from(self));
                }
            }
        )*};
    }

    printed_as!(String => String, &str => String, char => char, u8 => char);

    impl<Item: Moves> Moves for Vec<Item> {
        fn print(self) {
            self.into_iter().for_each(Moves::print);
        }
    }

    impl<Item: Moves> Moves for Option<Item> {
        fn print(self) {
            self.into_iter().for_each(Moves::print);
        }
    }

    /// What a function may take.
    pub trait Text {
        fn of(grid: String) -> Self;
    }

    macro_rules! made_by {
        ($($kind:ty => $make:expr),*) => {$(
            impl Text for $kind {
                fn of(grid: String) -> Self {
                    let make: fn(String) -> Self = $make;
                    make(grid)
                }
            }
        )*};
    }

    made_by!(
        String => |grid| grid,
        Vec<u8> => String::into_bytes,
        &'static str => |grid| Box::leak(grid.into_boxed_str()),
        &'static [u8] => |grid| grid.into_bytes().leak(),
        &'static mut [u8] => |grid| grid.into_bytes().leak()
    );

    /// Golfers may end a call with an error.
    pub fn call_each<Grid: Text, Value: Moves>(mut function: impl FnMut(Grid) -> Value) {
        let mut ends_well = |grid: String| {
            let call = AssertUnwindSafe(|| function(Grid::of(grid)).print());
            catch_unwind(call).is_ok() & std::io::stdout().flush().is_ok()
        };
        let mut first = String::new();
        std::io::stdin().read_to_string(&mut first).unwrap();
        let mut all_ended_well = ends_well(first);
        for path in std::env::args().skip(1) {
            print!("\0");
            std::io::stdout().flush().unwrap();
            all_ended_well &= ends_well(std::fs::read_to_string(path).unwrap());
        }
        if !all_ended_well {
            std::process::exit(101);
        }
    }
}

/// A parameter with no type is a `&str`.
macro_rules! unscramble_call {
    (|$grid:pat_param| $body:expr) => {
        unscramble_judge::call_each(|$grid: &'static str| $body)
    };
    ($function:expr) => {
        unscramble_judge::call_each($function)
    };
}

fn main() {
    unscramble_call!(UNSCRAMBLE_FUNCTION);
}
