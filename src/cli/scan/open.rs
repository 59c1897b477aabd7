//! Opens a log, whatever it is packed in.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use indicatif::ProgressBar;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::find;
use crate::audit::transcript::detect::is_whole_transcript;
use crate::limits::TRANSCRIPT_BYTES;

/// A part of a file that can be scanned alone.
pub(super) struct Piece {
    /// Its line, in JSON Lines of many transcripts.
    pub line: Option<usize>,
    pub bytes: io::Result<Vec<u8>>,
}

pub(super) enum Log {
    /// One session or document, in memory.
    Whole(io::Result<Vec<u8>>),
    /// Many transcripts, to be read one at a time.
    Many(Box<dyn Iterator<Item = Piece> + Send>),
}

impl Log {
    pub(super) fn pieces(self) -> Box<dyn Iterator<Item = Piece> + Send> {
        match self {
            Self::Whole(bytes) => Box::new(std::iter::once(Piece { line: None, bytes })),
            Self::Many(pieces) => pieces,
        }
    }
}

pub(super) fn open(path: &Path, progress: &ProgressBar) -> Log {
    try_open(path, progress).unwrap_or_else(|error| Log::Whole(Err(error)))
}

fn try_open(path: &Path, progress: &ProgressBar) -> io::Result<Log> {
    let (source, size): (Box<dyn Read + Send>, _) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(progress.wrap_read(file)), size)
    };
    let mut source = BufReader::with_capacity(1 << 16, source);
    if source.fill_buf()?.starts_with(b"PK\x03\x04") {
        // An archive is read from its end, which a pipe does not allow.
        if size == 0 {
            let mut bytes = Vec::new();
            to_end(source, &mut bytes)?;
            return samples(ZipArchive::new(io::Cursor::new(bytes))?);
        }
        return samples(ZipArchive::new(BufReader::new(progress.wrap_read(File::open(path)?)))?);
    }
    let mut source = unpacked(source)?;
    let (mut bytes, mut lines) = (Vec::new(), 0);
    while bytes.trim_ascii().is_empty() && !source.fill_buf()?.is_empty() {
        (bytes, lines) = (line(&mut source)?, lines + 1);
    }
    if !source.fill_buf()?.is_empty() && is_whole_transcript(&bytes) {
        return Ok(Log::Many(Box::new(each_line(bytes, source, lines))));
    }
    TRANSCRIPT_BYTES.check(usize::try_from(size).unwrap_or(usize::MAX)).map_err(io::Error::other)?;
    // Errors count the blank lines too.
    bytes.splice(..0, std::iter::repeat_n(b'\n', lines.saturating_sub(1)));
    bytes.try_reserve_exact((size as usize).saturating_sub(bytes.len()))?;
    to_end(source, &mut bytes)?;
    for subagent in find::subagents(path) {
        to_end(b"\n".chain(unpacked(BufReader::new(File::open(subagent)?))?), &mut bytes)?;
    }
    Ok(Log::Whole(Ok(bytes)))
}

/// One byte past the limit is enough for the scan to refuse it.
fn to_end(source: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    source.take((TRANSCRIPT_BYTES.most + 1).saturating_sub(bytes.len()) as u64).read_to_end(bytes).map(drop)
}

/// A line that does not fit in memory is an error, where `read_until` alone would abort.
fn line(source: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    TRANSCRIPT_BYTES.read(source, |source| {
        while bytes.last() != Some(&b'\n') {
            let ready = source.fill_buf()?;
            let length = memchr::memchr(b'\n', ready).map_or(ready.len(), |end| end + 1);
            if length == 0 {
                break;
            }
            bytes.try_reserve(length)?;
            bytes.extend_from_slice(&ready[..length]);
            source.consume(length);
        }
        Ok(bytes.len())
    })?;
    Ok(bytes)
}

/// The lines that are not blank, up to and with the first that cannot be read.
fn each_line(first: Vec<u8>, mut source: impl BufRead, number: usize) -> impl Iterator<Item = Piece> {
    let next = move |last: &io::Result<Vec<u8>>| {
        last.as_ref().ok()?;
        Some(line(&mut source)).filter(|line| !line.as_ref().is_ok_and(Vec::is_empty))
    };
    std::iter::successors(Some(Ok(first)), next)
        .zip(number..)
        .filter(|(line, _)| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()))
        .map(|(bytes, number)| Piece { line: Some(number), bytes })
}

/// The samples in an Inspect `.eval` archive.
fn samples(mut archive: ZipArchive<impl Read + io::Seek + Send + 'static>) -> io::Result<Log> {
    let count = archive.len();
    let is_sample = |index: &usize| {
        archive
            .by_index_raw(*index)
            .is_ok_and(|entry| entry.name_raw().starts_with(b"samples/") && entry.is_file())
    };
    let indexes: Vec<_> = (0..count).filter(is_sample).collect();
    if indexes.is_empty() {
        return Err(io::Error::other("a zip archive with no Inspect samples in it"));
    }
    let mut read = move |index| {
        let mut bytes = Vec::new();
        if archive.by_index_raw(index)?.compression() == CompressionMethod::Deflated {
            to_end(archive.by_index(index)?, &mut bytes)?;
        } else {
            let mut packed = Vec::new();
            to_end(archive.by_index_raw(index)?, &mut packed)?;
            to_end(unpacked(io::Cursor::new(packed))?, &mut bytes)?;
        }
        Ok(bytes)
    };
    Ok(Log::Many(Box::new(indexes.into_iter().map(move |index| Piece { line: None, bytes: read(index) }))))
}

fn unpacked(mut source: impl BufRead + Send + 'static) -> io::Result<Box<dyn BufRead + Send>> {
    Ok(match source.fill_buf()? {
        [0x1F, 0x8B, ..] => Box::new(BufReader::new(MultiGzDecoder::new(source))),
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            Box::new(BufReader::new(Zstd { source, frame: FrameDecoder::new() }))
        }
        _ => Box::new(source),
    })
}

/// Decodes every frame of a stream. The library's own reader stops after the first.
struct Zstd<R> {
    source: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            let decoded = match self.frame.is_finished() {
                false => {
                    self.frame.decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1)).map(drop)
                }
                true if self.source.fill_buf()?.is_empty() => return Ok(0),
                true => self.frame.reset(&mut self.source),
            };
            match decoded {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    io::copy(&mut (&mut self.source).take(length.into()), &mut io::sink())?;
                }
                decoded => {
                    decoded.map_err(|error| io::Error::other(format!("damaged zstd stream: {error}")))?
                }
            }
        }
        self.frame.read(buffer)
    }
}
