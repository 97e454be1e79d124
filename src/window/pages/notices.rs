//! Notices as data, for the markup to put into words.

use std::io::ErrorKind;
use std::path::Path;

use formats::{At, Cause, FormatError, MAX_FILE_BYTES, position};
use mines::MAX_SIDE;

use crate::store::Problem;
use crate::store::theme_folder::{ThemeError, ThemeErrorKind};
use crate::window::markup::{Fault, FaultCause, Notice, NoticeKind};
use crate::{SetupError, controller};

fn name_of(path: &Path) -> slint::SharedString {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().as_ref().into()
}

fn about(kind: NoticeKind, file: &Path) -> Notice {
    Notice { kind, name: name_of(file), ..Notice::default() }
}

impl From<controller::Notice> for Notice {
    fn from(notice: controller::Notice) -> Self {
        use controller::Notice as Told;
        let plain = |kind| Self { kind, ..Self::default() };
        match notice {
            Told::Store(problem) => problem.into(),
            Told::UnknownTheme(name) => Self { name: name.into(), ..plain(NoticeKind::UnknownTheme) },
            Told::BrokenTheme(error) => error.into(),
            Told::CannotOpen(file, error) => {
                Self { fault: error.into(), ..about(NoticeKind::CannotOpen, &file) }
            }
            Told::CannotWrite(file, error) => {
                Self { fault: error.into(), ..about(NoticeKind::CannotWrite, &file) }
            }
            Told::Saved(file) => about(NoticeKind::Saved, &file),
            Told::Copied => plain(NoticeKind::Copied),
            Told::CopiedChallenge => plain(NoticeKind::CopiedChallenge),
            Told::CopiedResult => plain(NoticeKind::CopiedResult),
            Told::CopiedPosition => plain(NoticeKind::CopiedPosition),
            Told::DoubtfulReplay => plain(NoticeKind::DoubtfulReplay),
            Told::ReviewWithheld => plain(NoticeKind::ReviewWithheld),
            Told::SetAside => plain(NoticeKind::SetAside),
            Told::Archived => plain(NoticeKind::Archived),
            Told::NoFileDialog => plain(NoticeKind::NoDialog),
            Told::NoClipboard => plain(NoticeKind::NoClipboard),
        }
    }
}

impl From<FormatError> for Fault {
    fn from(FormatError { at, cause }: FormatError) -> Self {
        let plain = |cause| Self { cause, ..Self::default() };
        let counted = |cause, found: usize, expected: usize| Self {
            found: found as i32,
            expected: expected as i32,
            ..plain(cause)
        };
        let naming = |cause, text: &str| Self { text: text.into(), ..plain(cause) };
        let fault = match cause {
            Cause::System(ErrorKind::NotFound, _) => plain(FaultCause::NotFound),
            Cause::System(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem, _) => {
                plain(FaultCause::Forbidden)
            }
            Cause::System(_, text) => naming(FaultCause::System, &text),
            Cause::TooLarge => counted(FaultCause::TooLarge, 0, (MAX_FILE_BYTES >> 20) as usize),
            Cause::NotRead(format) => naming(FaultCause::NotRead, format),
            Cause::NotOfFormat(format) => naming(FaultCause::NotOfFormat, format),
            Cause::UnknownVersion(..) => plain(FaultCause::UnknownVersion),
            Cause::CutShort => plain(FaultCause::CutShort),
            Cause::UnplayableMode(name) => naming(FaultCause::UnplayableMode, &name),
            Cause::TooLong { hours } => counted(FaultCause::TooLong, 0, hours),
            Cause::NoBoard => plain(FaultCause::NoBoard),
            Cause::NoBombs => plain(FaultCause::NoBombs),
            Cause::NotACard { symbol, expected } => {
                let is_of_a_position = expected == position::CARDS;
                let cause = if is_of_a_position { FaultCause::NotASeenCard } else { FaultCause::NotACard };
                naming(cause, &symbol.escape_default().to_string())
            }
            Cause::RowLength { found, expected } => counted(FaultCause::RowLength, found, expected),
            Cause::RowCount { found, expected } => counted(FaultCause::RowCount, found, expected),
            Cause::BombCount { found, expected } => counted(FaultCause::BombCount, found, expected),
            Cause::SecondBoard | Cause::SecondGame => plain(FaultCause::SecondBoard),
            Cause::Setup(SetupError::Rows | SetupError::Cols) => counted(FaultCause::Size, 0, MAX_SIDE),
            Cause::Setup(SetupError::Bombs { .. }) => plain(FaultCause::NoSafeCard),
            Cause::Setup(_) | Cause::BombOffBoard => plain(FaultCause::BombOffBoard),
            Cause::Length { found, expected } => counted(FaultCause::Length, found, expected),
            Cause::BombTwice => plain(FaultCause::BombTwice),
            Cause::Missing(key) => naming(FaultCause::Missing, key),
            Cause::NotANumber(key) => naming(FaultCause::NotANumber, key),
            Cause::BadEvent | Cause::UnknownEvent(_) => plain(FaultCause::BadEvent),
            Cause::OutOfOrder => plain(FaultCause::OutOfOrder),
            Cause::BadCode => plain(FaultCause::BadCode),
            Cause::BadPositionHeader => plain(FaultCause::PositionHeader),
            Cause::OnlyAPosition => plain(FaultCause::Position),
            Cause::OnlyABoard(fitting) | Cause::NotWritten(_, fitting) | Cause::Extension(fitting) => {
                naming(FaultCause::Extension, &fitting)
            }
        };
        placed(fault, at)
    }
}

fn placed(fault: Fault, at: At) -> Fault {
    match at {
        At::Whole => Fault { offset: -1, ..fault },
        At::Line(line) => Fault { line: line as i32, offset: -1, ..fault },
        At::Offset(offset) => Fault { offset: offset as i32, ..fault },
    }
}

impl From<ThemeError> for Notice {
    fn from(ThemeError { file, at, kind }: ThemeError) -> Self {
        let (cause, text, limit) = match kind {
            ThemeErrorKind::Unreadable(text) => (FaultCause::System, text, 0),
            ThemeErrorKind::NotFound => (FaultCause::NotFound, String::new(), 0),
            ThemeErrorKind::BadValue(text) => (FaultCause::BadValue, text, 0),
            ThemeErrorKind::UnknownKey(key) => (FaultCause::UnknownKey, key, 0),
            ThemeErrorKind::NewerVersion => (FaultCause::NewerVersion, String::new(), 0),
            ThemeErrorKind::Outside => (FaultCause::Outside, String::new(), 0),
            ThemeErrorKind::TooLarge(megabytes) => (FaultCause::TooLarge, String::new(), megabytes as i32),
            ThemeErrorKind::TooManyPixels(side) => (FaultCause::TooManyPixels, String::new(), side as i32),
            ThemeErrorKind::ForbiddenElement(name) => (FaultCause::ForbiddenElement, name.into(), 0),
            ThemeErrorKind::TooIntricate(None) => (FaultCause::TooIntricate, String::new(), 0),
            // These are for the theme's author, whose tools all speak English.
            ThemeErrorKind::TooIntricate(Some(_))
            | ThemeErrorKind::UnknownEffect { .. }
            | ThemeErrorKind::TimeInSeconds(_)
            | ThemeErrorKind::TooManyFiles(_) => (FaultCause::System, kind.to_string(), 0),
        };
        Self {
            kind: NoticeKind::BrokenTheme,
            name: file.parent().map_or(name_of(&file), |folder| name_of(folder) + "/" + &name_of(&file)),
            fault: placed(Fault { cause, text: text.into(), expected: limit, ..Fault::default() }, at),
            ..Self::default()
        }
    }
}

impl From<Problem> for Notice {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Damaged { file, line, kept_as, expected } => Self {
                line: line as i32,
                kept_as: name_of(&kept_as),
                expected: expected.unwrap_or_default().into(),
                ..about(NoticeKind::Damaged, &file)
            },
            Problem::NotUnderstood { file, line, expected } => Self {
                line: line as i32,
                expected: expected.into(),
                ..about(NoticeKind::NotUnderstood, &file)
            },
            Problem::ReadOnly { file } => about(NoticeKind::ReadOnly, &file),
            Problem::Newer { file } => about(NoticeKind::Newer, &file),
            Problem::Unreadable { file } => about(NoticeKind::Unreadable, &file),
            Problem::CannotSave { folder, cause } => {
                let kind = match cause {
                    ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => NoticeKind::ReadOnly,
                    ErrorKind::StorageFull | ErrorKind::QuotaExceeded => NoticeKind::DiskFull,
                    _ => NoticeKind::CannotSave,
                };
                Self { kind, name: folder.to_string_lossy().as_ref().into(), ..Self::default() }
            }
        }
    }
}
