//! Programs that were written against release 0.1. These files also pass on that release's commit, f1e5678, so a
//! change that needs one of them edited breaks somebody's program.

mod library;
mod scripts;
