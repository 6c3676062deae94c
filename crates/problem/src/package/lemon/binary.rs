//! The binary `.cdf` of Lemon and of earlier versions of LemonLime: a compressed Qt data stream.

use std::io::Read;

use flate2::read::ZlibDecoder;

use crate::package::lemon::model::{ANSWERS_ONLY, Case, INTERACTION, TRADITIONAL, Task};

/// What such a file begins with.
pub(super) const MAGIC: [u8; 4] = [0x20, 0x11, 0x11, 0x27];
/// The magic number, a checksum, and the sizes of the stream when packed and unpacked.
const HEADER_BYTES: usize = 4 + 2 + 4 + 4;
/// The tasks come first, so any more than this holds only contestants' results.
const MAX_UNPACKED_BYTES: u64 = 64 << 20;
/// The length that Qt gives a string that was never set.
const NULL_STRING: u32 = u32::MAX;

/// The title and the tasks in `file`, or `None` if it is damaged.
pub(super) fn title_and_tasks(file: &[u8]) -> Option<(String, Vec<Task>)> {
    let mut unpacked = Vec::new();
    let decoder = ZlibDecoder::new(file.get(HEADER_BYTES..)?);
    decoder.take(MAX_UNPACKED_BYTES).read_to_end(&mut unpacked).ok()?;
    let mut stream = Stream(&unpacked);
    Some((stream.text()?, stream.list(Stream::task)?))
}

/// The bytes that have not been read yet.
struct Stream<'a>(&'a [u8]);

impl Stream<'_> {
    fn number(&mut self) -> Option<u32> {
        self.0.split_off(..4)?.try_into().ok().map(u32::from_be_bytes)
    }

    fn signed(&mut self) -> Option<i32> {
        self.number().map(u32::cast_signed)
    }

    fn flag(&mut self) -> Option<bool> {
        self.0.split_off_first().map(|&byte| byte != 0)
    }

    fn text(&mut self) -> Option<String> {
        let length = self.number()?;
        let bytes = self.0.split_off(..if length == NULL_STRING { 0 } else { length as usize })?;
        let units = bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair));
        char::decode_utf16(units).map(Result::ok).collect()
    }

    fn two_texts(&mut self) -> Option<(String, String)> {
        Some((self.text()?, self.text()?))
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn task(&mut self) -> Option<Task> {
        let mut task = Task {
            problem_title: self.text()?,
            source_file_name: self.text()?,
            input_file_name: self.text()?,
            output_file_name: self.text()?,
            standard_input_check: self.flag()?,
            standard_output_check: self.flag()?,
            ..Task::default()
        };
        let [_, _, sub_folder_check, task_type] = self.number()?.to_be_bytes();
        task.task_type = task_type.into();
        task.sub_folder_check = Some(sub_folder_check != 0);
        task.comparison_mode = Some(self.number()?);
        task.diff_arguments = self.text()?;
        task.real_precision = Some(self.signed()?);
        task.special_judge = self.text()?;
        match task.task_type {
            TRADITIONAL | ANSWERS_ONLY => {}
            INTERACTION => {
                let _interactor_and_grader = self.two_texts()?;
                let _interactor_name = self.text()?;
            }
            _ => {
                let _sources = self.list(Self::two_texts)?;
                let _graders = self.list(Self::two_texts)?;
            }
        }
        task.compiler_configuration = self.list(Self::two_texts)?.into_iter().collect();
        let _answer_extension = self.text()?;
        task.test_cases = self.list(Self::case)?;
        Some(task)
    }

    fn case(&mut self) -> Option<Case> {
        Some(Case {
            full_score: self.signed()?,
            time_limit: self.signed()?,
            memory_limit: self.signed()?,
            input_files: self.list(Self::text)?,
            output_files: self.list(Self::text)?,
        })
    }
}
