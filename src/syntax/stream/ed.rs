//! Scripts for ed, ex and vim's command line, which address the lines of a whole buffer.

use super::cursor::Cursor;
use crate::limits;
use crate::syntax::pattern::{Dialect, TemplateStyle};

struct Buffer<'a> {
    cursor: Cursor<'a>,
    lines: Vec<String>,
    /// The current line, from 1.
    current: usize,
    saved: Option<String>,
    fuel: usize,
}

/// The text that a script saves, or the text as it was if it saves none. `None` if that cannot be worked out.
pub(crate) fn run(script: &str, text: &str) -> Option<String> {
    let lines: Vec<String> = text.split_terminator('\n').map(str::to_owned).collect();
    let cursor = Cursor::new(script, Dialect::Basic)?;
    let mut buffer =
        Buffer { cursor, current: lines.len(), lines, saved: None, fuel: limits::STREAM_WORK_BYTES };
    loop {
        buffer.cursor.take_while(|c| c.is_whitespace() || matches!(c, ':' | '|'));
        if buffer.cursor.rest.is_empty() {
            return Some(buffer.saved.unwrap_or_else(|| text.to_owned()));
        }
        buffer.command()?;
    }
}

/// Whether a script has a command that saves.
pub(crate) fn saves(script: &str) -> bool {
    script.split(['\n', '|']).any(|line| {
        let word = line.trim_start_matches([':', ' ']).split([' ', '!', '\r']).next();
        matches!(word, Some("w" | "wq" | "x" | "wa" | "wqa" | "xa" | "write" | "update"))
    })
}

/// The commands that a script gives to the shell.
pub(crate) fn shell_commands(script: &str) -> impl Iterator<Item = &str> {
    let mut in_text = false;
    script.lines().filter_map(move |line| {
        let command = line.trim_start_matches([':', ' ']).trim_start_matches("silent ");
        let was_in_text = in_text;
        in_text = if in_text {
            line != "."
        } else {
            !command.starts_with('!') && command.ends_with(['a', 'i', 'c'])
        };
        command.strip_prefix('!').filter(|_| !was_in_text)
    })
}

impl Buffer<'_> {
    fn command(&mut self) -> Option<()> {
        let size: usize = self.lines.iter().map(|line| line.len() + 16).sum();
        self.fuel = self.fuel.checked_sub(size * 4).filter(|_| size as u64 <= limits::FILE_BYTES)?;
        let range = self.range()?;
        let (first, last) = range.unwrap_or((self.current, self.current));
        let mut chosen: Vec<usize> = (first.saturating_sub(1)..last.min(self.lines.len())).collect();
        let mut name = self.name();
        if matches!(name, "g" | "v") {
            let wanted = !self.cursor.eat("!") && name == "g";
            let open = self.cursor.take()?;
            let source = self.cursor.delimited(open, true)?;
            let pattern = self.cursor.pattern(source, "");
            pattern.is_match("")?;
            if range.is_none() {
                chosen = (0..self.lines.len()).collect();
            }
            chosen.retain(|&index| pattern.is_match(&self.lines[index]) == Some(wanted));
            name = Some(self.name()).filter(|name| matches!(*name, "d" | "s" | "p"))?;
        }
        self.current = last;
        match name {
            "d" | "delete" => {
                let kept = std::mem::take(&mut self.lines).into_iter().enumerate();
                self.lines = kept
                    .filter(|(index, _)| chosen.binary_search(index).is_err())
                    .map(|(_, line)| line)
                    .collect();
                self.current = first.min(self.lines.len());
            }
            "s" => self.substitute(&chosen)?,
            "a" => self.insert(last..last)?,
            "i" => self.insert(last.saturating_sub(1)..last.saturating_sub(1))?,
            "c" => self.insert(first.saturating_sub(1)..last)?,
            _ if saves(name) => {
                self.cursor
                    .take_while(|c| !matches!(c, '\n' | '|'))
                    .trim_matches(['!', ' '])
                    .is_empty()
                    .then_some(())?;
                self.saved = Some(self.lines.iter().flat_map(|line| [line, "\n"]).collect());
            }
            "q" | "Q" | "qa" | "quit" => self.cursor.rest = "",
            "p" | "n" | "H" | "set" => drop(self.cursor.line()),
            "" if range.is_some() || self.cursor.peek() == Some('!') => drop(self.cursor.line()),
            _ => return None,
        }
        Some(())
    }

    fn name<'a>(&mut self) -> &'a str
    where
        Self: 'a,
    {
        self.cursor.skip_blanks();
        self.cursor.take_while(|c| c.is_ascii_alphabetic())
    }

    fn substitute(&mut self, chosen: &[usize]) -> Option<()> {
        let (change, _) = self.cursor.substitution(TemplateStyle::Sed)?;
        let mut lines = Vec::with_capacity(self.lines.len());
        for (index, line) in std::mem::take(&mut self.lines).into_iter().enumerate() {
            if chosen.binary_search(&index).is_err() {
                lines.push(line);
                continue;
            }
            let (new, _) = change.pattern.replace(&line, &change.template, change.which.clone())?;
            self.fuel = self.fuel.checked_sub(new.len() * 16)?;
            // In vim, `\r` in a replacement breaks the line.
            let breaks: &[char] = if line.contains('\r') { &['\n'] } else { &['\n', '\r'] };
            lines.extend(new.split(breaks).map(str::to_owned));
        }
        self.lines = lines;
        Some(())
    }

    fn insert(&mut self, replaced: std::ops::Range<usize>) -> Option<()> {
        self.lines.get(replaced.clone())?;
        self.cursor.line();
        let mut new = Vec::new();
        while self.cursor.take().is_some() {
            match self.cursor.line() {
                "." => break,
                line => new.push(line.to_owned()),
            }
        }
        self.current = replaced.start + new.len();
        self.lines.splice(replaced, new);
        Some(())
    }

    /// The first and last line addressed: the inner `None` where there is no address.
    fn range(&mut self) -> Option<Option<(usize, usize)>> {
        if self.cursor.eat("%") {
            return Some(Some((1, self.lines.len())));
        }
        let first = self.address(self.current)?;
        if !self.cursor.eat(",") && !self.cursor.eat(";") {
            return Some(first.map(|line| (line, line)));
        }
        let first = first.unwrap_or(1);
        Some(Some((first, self.address(first)?.unwrap_or(self.lines.len()))))
    }

    fn address(&mut self, current: usize) -> Option<Option<usize>> {
        let mut line = if self.cursor.eat("$") {
            Some(self.lines.len())
        } else if self.cursor.eat(".") {
            Some(current)
        } else if self.cursor.eat("/") {
            let source = self.cursor.delimited('/', true)?;
            let (pattern, count) = (self.cursor.pattern(source, ""), self.lines.len());
            let mut onwards = (current.min(count)..count).chain(0..current.min(count));
            Some(onwards.find(|&index| pattern.is_match(&self.lines[index]) == Some(true))? + 1)
        } else {
            self.cursor.number()
        };
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.cursor.eat(sign)) {
            let (from, by) = (line.unwrap_or(current), self.cursor.number().unwrap_or(1));
            line = Some(if sign == "+" { from.checked_add(by)? } else { from.checked_sub(by)? });
        }
        Some(line)
    }
}
