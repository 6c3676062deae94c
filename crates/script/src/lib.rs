//! The subset of Python that definitions are written in. Whatever is accepted means what it means
//! in Python 3, except that integers have 64 bits and overflow is an error.
//!
//! An [`Expression`] is parsed and given its [`Type`] once, against the names in a [`Scope`]. It can
//! then be evaluated for any [`Value`]s of those names, bounded by an [`Interval`], or printed as
//! C++ or as mathematics. Each of those is a pass of its own over one typed tree.
//!
//! [`Rules`] are a whole file, with statements and functions. They are checked into the same kind
//! of tree, and are then compiled to machine code for a [`Machine`], or printed as C++.
//! [`variants_of`] gives copies of such a file that each have one small mistake.
//!
//! ```
//! use fewest_script::{Expression, Scope, Type, Value};
//!
//! let mut scope = Scope::default();
//! scope.declare("n", Type::Int);
//! scope.declare("a", Type::tuple_of(Type::Int));
//! let condition = Expression::condition("sum(x > 0 for x in a) <= n // 2", &scope)?;
//!
//! let a = Value::sequence([5, -1, 7].map(Value::Int));
//! assert_eq!(condition.holds(&[Value::Int(4), a.clone()]), Ok(true));
//! assert_eq!(condition.holds(&[Value::Int(3), a]), Ok(false));
//!
//! let fault = Expression::condition("m < n", &scope).unwrap_err();
//! assert_eq!(fault.message, "`m` is not known here");
//! # Ok::<(), fewest_files::Fault>(())
//! ```

// The exceptions are in `native`, where compiled rules are called and call back.
#![deny(unsafe_code)]

mod check;
mod conditions;
mod cpp;
mod effects;
mod error;
mod eval;
mod expression;
mod interval;
mod mathematics;
mod native;
mod parse;
mod polynomial;
mod program;
mod resolve;
mod rules;
mod scope;
mod slices;
mod text;
mod tree;
mod types;
mod value;
mod variants;

pub use cpp::{Overflow, cpp_runtime_for, cpp_string};
pub use error::EvalError;
pub use expression::Expression;
pub use interval::{Extent, Interval};
pub use mathematics::{mathematics_of_name, mathematics_of_number};
pub use native::{FaultKind, Machine, RunFault, Trouble, with_deep_stack};
pub use polynomial::Polynomial;
pub use rules::Rules;
pub use scope::Scope;
pub use types::{Site, Type};
pub use value::Value;
pub use variants::{Variant, variants_of};
