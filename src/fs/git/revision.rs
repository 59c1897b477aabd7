//! A commit's files as a workspace, read on demand from one `git cat-file --batch`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout};
use std::rc::Rc;
use std::sync::Arc;

use super::{LINK, SUBMODULE};
use crate::paths::FilePath;
use crate::strings::hex;
use crate::{Entry, Workspace, limits};

/// How many objects are asked for at once. The requests must fit in a pipe, or both sides would wait.
const BATCH: usize = 48;
const DIRECTORY: &str = "40000";

/// The files of one commit, at the paths that they would have if it were checked out.
#[derive(Debug)]
pub struct Revision {
    name: String,
    root: FilePath,
    git: RefCell<Child>,
    replies: RefCell<Option<BufReader<ChildStdout>>>,
    /// Each directory that has been listed, by its object.
    trees: RefCell<BTreeMap<String, Rc<Tree>>>,
    /// Each file that has been read, by its object. The same tests bear on many changed files.
    texts: RefCell<BTreeMap<String, Arc<str>>>,
}

type Tree = BTreeMap<String, Node>;

#[derive(Debug, Clone)]
struct Node {
    mode: String,
    object: String,
}

impl Revision {
    pub(super) fn new(mut git: Child, name: &str, root: &Path) -> Self {
        Self {
            name: name.to_owned(),
            root: FilePath::absolute(&root.to_string_lossy()),
            replies: RefCell::new(
                git.stdout.take().map(|replies| BufReader::with_capacity(1 << 16, replies)),
            ),
            git: RefCell::new(git),
            trees: RefCell::default(),
            texts: RefCell::default(),
        }
    }

    /// Names it by its object from now on, so that it stays the same if a branch moves.
    pub(super) fn pin(&mut self) -> io::Result<()> {
        let (requests, replies) = self
            .git
            .get_mut()
            .stdin
            .as_mut()
            .zip(self.replies.get_mut().as_mut())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        requests.write_all(format!("{}\n", self.name).as_bytes())?;
        self.name = reply(replies, &self.name)?.0;
        Ok(())
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Each object's bytes, or `None` for one that is too large to read.
    pub(super) fn objects<'n>(
        &self,
        names: impl Iterator<Item = &'n str>,
    ) -> io::Result<Vec<Option<Vec<u8>>>> {
        let (mut git, mut replies) = (self.git.borrow_mut(), self.replies.borrow_mut());
        let (requests, replies) =
            git.stdin.as_mut().zip(replies.as_mut()).ok_or(io::ErrorKind::BrokenPipe)?;
        let mut objects = Vec::new();
        for batch in names.collect::<Vec<_>>().chunks(BATCH) {
            requests.write_all((batch.join("\n") + "\n").as_bytes())?;
            // Every reply is taken before an error is given, so that the next request gets its own.
            let replies: Vec<_> = batch.iter().map(|name| Ok(reply(replies, name)?.1)).collect();
            objects.extend(replies.into_iter().collect::<io::Result<Vec<_>>>()?);
        }
        Ok(objects)
    }

    fn object(&self, name: &str) -> Option<Vec<u8>> {
        self.objects([name].into_iter()).ok()?.pop()?
    }

    /// A directory's entries. Each is stored as `mode name\0`, then its object's name in binary.
    fn tree(&self, object: &str) -> Option<Rc<Tree>> {
        if let Some(tree) = self.trees.borrow().get(object) {
            return Some(Rc::clone(tree));
        }
        let (bytes, mut tree) = (self.object(&format!("{object}^{{tree}}"))?, Tree::new());
        let mut rest = bytes.as_slice();
        while let Some(end) = memchr::memchr(0, rest) {
            let label = String::from_utf8_lossy(&rest[..end]);
            let (mode, name) = label.split_once(' ')?;
            let binary;
            (binary, rest) = rest[end + 1..].split_at_checked(self.name.len() / 2)?;
            tree.insert(name.to_owned(), Node { mode: mode.to_owned(), object: hex(binary) });
        }
        Some(Rc::clone(self.trees.borrow_mut().entry(object.to_owned()).or_insert(Rc::new(tree))))
    }

    /// The node at `path`, or else whether it is missing or cannot be told.
    fn find(&self, path: &str) -> Result<Node, Entry> {
        let path = FilePath::absolute(path);
        let mut node = Node { mode: DIRECTORY.to_owned(), object: self.name.clone() };
        for name in path.below(&self.root).ok_or(Entry::Unknown)?.split('/').filter(|name| !name.is_empty()) {
            let tree = match node.mode.as_str() {
                DIRECTORY => self.tree(&node.object).ok_or(Entry::Unknown)?,
                LINK | SUBMODULE => return Err(Entry::Unknown),
                _ => return Err(Entry::Missing),
            };
            node = tree.get(name).ok_or(Entry::Missing)?.clone();
        }
        Ok(node)
    }

    fn entry_of(&self, node: &Node) -> Entry {
        match node.mode.as_str() {
            DIRECTORY | SUBMODULE => Entry::Directory,
            LINK => self
                .object(&node.object)
                .map_or(Entry::Unknown, |to| Entry::Link(String::from_utf8_lossy(&to).into())),
            _ => Entry::File,
        }
    }
}

/// Reads `object type size\n`, that many bytes, and a line break. Gives the object and its bytes.
fn reply(replies: &mut impl BufRead, name: &str) -> io::Result<(String, Option<Vec<u8>>)> {
    let mut header = String::new();
    replies.read_line(&mut header)?;
    let size = header.trim_end().split(' ').nth(2).and_then(|size| size.parse::<u64>().ok());
    let size = size.ok_or_else(|| io::Error::other(format!("git does not have the object {name}")))?;
    header.truncate(header.find(' ').unwrap_or_default());
    if size > limits::FILE_BYTES {
        return io::copy(&mut replies.take(size + 1), &mut io::sink()).map(|_| (header, None));
    }
    let mut bytes = vec![0; size as usize + 1];
    replies.read_exact(&mut bytes)?;
    bytes.pop();
    Ok((header, Some(bytes)))
}

impl Workspace for Revision {
    fn entry(&self, path: &str) -> Entry {
        self.find(path).map_or_else(|entry| entry, |node| self.entry_of(&node))
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        let node = self.find(path).ok().filter(|node| node.mode.starts_with("100"))?;
        if let Some(text) = self.texts.borrow().get(&node.object) {
            return Some(Arc::clone(text));
        }
        let text = crate::fs::text::of_file(path, &self.object(&node.object)?)?;
        Some(Arc::clone(self.texts.borrow_mut().entry(node.object).or_insert(text)))
    }

    fn list(&self, path: &str) -> Vec<(String, Entry)> {
        let tree = self
            .find(path)
            .ok()
            .filter(|node| node.mode == DIRECTORY)
            .and_then(|node| self.tree(&node.object));
        tree.iter()
            .flat_map(|tree| tree.iter())
            .map(|(name, node)| (name.clone(), self.entry_of(node)))
            .collect()
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.replies.take();
        let _ = self.git.get_mut().wait();
    }
}
