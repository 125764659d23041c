//! A scene or a resource as its file has it, and the files that it refers to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::script::Script;
use super::variant::{Scanner, Variant};
use crate::error::Error;
use crate::format::editors::files::Files;
use crate::format::input::document::Document;

pub(super) type Fields = BTreeMap<String, Rc<Variant>>;

/// A heading such as `[node name="Box"]`, and the properties under it.
pub(super) struct Section {
    pub tag: String,
    pub attributes: Fields,
    pub properties: Fields,
}

impl Section {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.get(name)?.text()
    }

    pub fn number(&self, property: &str) -> Option<f64> {
        self.properties.get(property)?.number()
    }
}

pub(super) struct TextFile {
    pub path: PathBuf,
    pub is_godot_3: bool,
    pub sections: Vec<Rc<Section>>,
    /// The sections that have an id, by their tag and that id.
    by_id: BTreeMap<(String, String), Rc<Section>>,
}

impl TextFile {
    pub fn parse(document: &Document, path: &Path) -> Result<TextFile, Error> {
        let mut scanner = Scanner { rest: &document.text };
        let sections = sections(&mut scanner)
            .map_err(|error| document.blame(error, document.text.len() - scanner.rest.len()))?;
        let Some(head) = sections.first().filter(|head| ["gd_scene", "gd_resource"].contains(&&*head.tag))
        else {
            return Err(Error::new("expected a file of Godot's, which opens with `[gd_scene`"));
        };
        let format = head.attributes.get("format").and_then(|format| format.number()).unwrap_or(1.0);
        if !(2.0..=4.0).contains(&format) {
            let message = format!("expected a file of Godot 3 or 4, of format 2 to 4, found format {format}");
            return Err(Error::unsupported(message).with_help("save it in one of those"));
        }
        let with_id = |section: &Rc<Section>| {
            Some(((section.tag.clone(), section.attributes.get("id")?.id()?), Rc::clone(section)))
        };
        let by_id = sections.iter().filter_map(with_id).collect();
        Ok(TextFile { path: path.into(), is_godot_3: format == 2.0, sections, by_id })
    }

    /// The section that a value such as `SubResource(1)` stands for.
    pub fn sub_resource(&self, reference: &Variant) -> Option<&Rc<Section>> {
        self.by_id.get(&("sub_resource".into(), reference.argument_of("SubResource")?.id()?))
    }

    /// The path that a value such as `ExtResource(1)` stands for.
    pub fn external_path(&self, reference: &Variant) -> Option<&str> {
        let id = reference.argument_of("ExtResource")?.id()?;
        self.by_id.get(&("ext_resource".into(), id))?.attribute("path")
    }
}

fn sections(scanner: &mut Scanner<'_>) -> Result<Vec<Rc<Section>>, Error> {
    let mut sections = Vec::new();
    while scanner.peek().is_some() {
        scanner.expect('[')?;
        let tag = scanner.take_while(|c| c.is_alphanumeric() || c == '_').into();
        let attributes = fields(scanner, ']')?;
        scanner.expect(']')?;
        sections.push(Rc::new(Section { tag, attributes, properties: fields(scanner, '[')? }));
    }
    Ok(sections)
}

/// Each `name = value` up to `end`.
fn fields(scanner: &mut Scanner<'_>, end: char) -> Result<Fields, Error> {
    let mut fields = Fields::new();
    while let Some(first) = scanner.peek().filter(|&first| first != end) {
        let name = match first {
            '"' => scanner.string()?,
            '<' => return Err(scanner.unexpected("a name")),
            _ => scanner.take_while(|c| c != '=' && c != '\n').trim_end().into(),
        };
        scanner.expect('=')?;
        fields.insert(name, Rc::new(scanner.value(0)?));
    }
    Ok(fields)
}

/// The last part of a path such as `res://things/Box.tscn`, without its ending.
pub(super) fn stem_of(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Reads each file of a project once.
pub(super) struct Loader<'a> {
    pub files: &'a Files,
    project: Option<PathBuf>,
    loaded: RefCell<BTreeMap<PathBuf, Rc<TextFile>>>,
    scripts: RefCell<BTreeMap<PathBuf, Option<Rc<Script>>>>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a Files) -> Self {
        let project = files.folder_above_with("project.godot");
        Loader { files, project, loaded: RefCell::default(), scripts: RefCell::default() }
    }

    /// Where the file lies that `referrer` calls `source`.
    fn path_of(&self, source: &str, referrer: &TextFile) -> Result<PathBuf, Error> {
        match (source.strip_prefix("res://"), &self.project) {
            (Some(within), Some(project)) => Ok(project.join(within)),
            (Some(_), None) => {
                Err(Error::new(format!("cannot find `{source}`: no folder above has a `project.godot`"))
                    .with_help("read the scene where it lies in its project"))
            }
            (None, _) => Ok(referrer.path.with_file_name(source)),
        }
    }

    /// The script that `reference` stands for in `referrer`. Scenes may come without their scripts, and then it is `None`.
    pub fn script(&self, reference: &Variant, referrer: &TextFile) -> Result<Option<Rc<Script>>, Error> {
        let embedded =
            referrer.sub_resource(reference).and_then(|script| script.properties.get("script/source"));
        let written = match (embedded, referrer.external_path(reference)) {
            (Some(_), _) => referrer.path.join(format!("{reference:?}")),
            (None, Some(source)) if let Ok(path) = self.path_of(source, referrer) => path,
            _ => return Ok(None),
        };
        if let Some(script) = self.scripts.borrow().get(&written) {
            return Ok(script.clone());
        }
        let script = match (embedded, self.files.first_of("script", "", std::slice::from_ref(&written))) {
            (Some(source), _) => source.text().map(Script::parse),
            (None, Ok(path)) if path.extension().is_some_and(|ending| ending == "gd") => {
                Some(self.files.read_text(&path, |document| Ok(Script::parse(&document.text)))?)
            }
            (None, found) => found.ok().map(|_| Script::default()),
        };
        Ok(self.scripts.borrow_mut().entry(written).or_insert(script.map(Rc::new)).clone())
    }

    /// The file that `referrer` calls `source`. `what` names its purpose.
    pub fn load(&self, what: &str, source: &str, referrer: &TextFile) -> Result<Rc<TextFile>, Error> {
        if !source.ends_with(".tscn") && !source.ends_with(".tres") {
            return Err(Error::unsupported(format!("cannot read the {what} `{source}`, which is binary"))
                .with_help("save it in Godot as text, with the ending .tscn or .tres"));
        }
        let written = self.path_of(source, referrer)?;
        if let Some(file) = self.loaded.borrow().get(&written) {
            return Ok(Rc::clone(file));
        }
        let path = self.files.first_of(what, source, std::slice::from_ref(&written))?;
        let file = Rc::new(self.files.read(&path, |document| TextFile::parse(document, &path))?);
        self.loaded.borrow_mut().insert(written, Rc::clone(&file));
        Ok(file)
    }
}
