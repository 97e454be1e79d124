//! The solver, against slow and simple references.

mod dealing;
mod hints;
mod odds;
mod reference;
