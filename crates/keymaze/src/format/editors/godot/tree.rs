//! The nodes of a scene as the game would have them, with those that it inherits and instances.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::script::{Script, engine_defaults};
use super::text_file::{Loader, Section, TextFile, stem_of};
use super::variant::Variant;
use crate::error::Error;
use crate::format::editors::scene::{Properties, Scene};
use crate::format::editors::unstated::Unstated;
use crate::format::input::document::MAX_DEPTH;

/// A value, with the file in which its references to resources have their meaning.
pub(super) struct Property {
    pub value: Rc<Variant>,
    pub file: Rc<TextFile>,
}

#[derive(Default)]
pub(super) struct Node {
    pub name: String,
    pub r#type: String,
    /// The name of the scene that it is an instance of.
    pub scene: Option<String>,
    pub parent: Option<usize>,
    /// The instance that it is a part of. The scene's own nodes, and those that it inherits, have none.
    pub owner: Option<usize>,
    pub groups: Vec<String>,
    pub properties: BTreeMap<String, Property>,
    script: Option<Rc<Script>>,
    pub is_godot_3: bool,
    children: BTreeMap<String, usize>,
}

impl Node {
    pub fn get(&self, property: &str) -> Option<&Variant> {
        self.properties.get(property).map(|property| &*property.value)
    }

    pub fn number(&self, property: &str) -> Option<f64> {
        self.get(property)?.number()
    }

    /// Its properties, its metadata and the defaults of its script, as a mapping sees them.
    pub fn plain_properties(&self) -> Properties {
        let own = self.properties.iter().map(|(name, property)| (name.as_str(), &*property.value));
        let metadata = match self.get("__meta__") {
            Some(Variant::Dictionary(entries)) => entries.as_slice(),
            _ => &[],
        };
        let all = own.chain(metadata.iter().filter_map(|(name, value)| Some((name.text()?, value))));
        let stated = all
            .map(|(name, value)| (name.strip_prefix("metadata/").unwrap_or(name), value))
            .filter(|(name, _)| !name.starts_with("_edit") && *name != "position")
            .filter_map(|(name, value)| Some((name.into(), value.plain()?)));
        let defaults = self.script.iter().flat_map(|script| script.defaults.clone());
        defaults.filter(|(name, _)| self.get(name).is_none()).chain(stated).collect()
    }

    /// What is known of the properties that neither it nor its script gives a value.
    pub fn unstated(&self) -> Unstated {
        let computed = self.script.iter().flat_map(|script| &script.computed);
        let mut of_engine = engine_defaults(&self.r#type);
        of_engine.retain(|(name, _)| self.get(name).is_none());
        Unstated {
            unknown: computed.filter(|name| self.get(name).is_none()).cloned().collect(),
            may_have_more: self.script.as_ref().is_some_and(|script| !script.is_whole(&self.r#type)),
            of_engine,
        }
    }
}

/// The root is the first node, and each comes after its parent and its owner.
pub(super) struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    /// It is charged to the budget of `scene`.
    pub fn new(file: &Rc<TextFile>, loader: &Loader<'_>, scene: &Scene) -> Result<Tree, Error> {
        let tree = Tree { nodes: vec![Node::default()] };
        let mut builder = Builder { tree, loader, scene, open_files: Vec::new() };
        builder.instantiate(file, 0, None)?;
        Ok(builder.tree)
    }

    /// The node that a path such as `../Doors/Red` leads to.
    pub fn find(&self, from: usize, path: &str) -> Option<usize> {
        path.split('/').try_fold(from, |node, name| match name {
            "." => Some(node),
            ".." => self.nodes[node].parent,
            _ => self.nodes[node].children.get(name).copied(),
        })
    }

    /// The nodes above this one, from its parent up.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = &Node> {
        let parent = |node: &Node| node.parent.map(|parent| &self.nodes[parent]);
        std::iter::successors(parent(&self.nodes[node]), move |&node| parent(node))
    }
}

struct Builder<'a> {
    tree: Tree,
    loader: &'a Loader<'a>,
    scene: &'a Scene,
    /// The scenes that are being added, from the outermost on.
    open_files: Vec<Rc<TextFile>>,
}

impl Builder<'_> {
    /// Makes `root` the root of the scene in `file`, and adds its other nodes as parts of `owner`.
    fn instantiate(&mut self, file: &Rc<TextFile>, root: usize, owner: Option<usize>) -> Result<(), Error> {
        if self.open_files.iter().any(|open| open.path == file.path) {
            let name = file.path.file_name().unwrap_or_default().display();
            return Err(Error::new(format!("the scene `{name}` includes itself"))
                .with_help("remove the instance that leads back to it"));
        }
        if self.open_files.len() > MAX_DEPTH {
            return Err(Error::too_large(format!("scenes include each other more than {MAX_DEPTH} deep")));
        }
        self.open_files.push(Rc::clone(file));
        for section in &file.sections {
            self.scene.budget.work(1)?;
            if section.tag == "node"
                && let Some(node) = self.node_for(section, root, owner)?
            {
                if let Some(source) = instanced_path(section, file)? {
                    let is_inherited = node == root;
                    self.tree.nodes[node].scene.get_or_insert_with(|| stem_of(source));
                    let instanced = self.loader.load("scene", source, file)?;
                    self.instantiate(&instanced, node, if is_inherited { owner } else { Some(node) })?;
                }
                self.describe(node, section, file)?;
            }
        }
        self.open_files.pop();
        Ok(())
    }

    /// The node that a section adds or changes. Like Godot, it passes over changes to a node that is gone.
    fn node_for(
        &mut self,
        section: &Section,
        root: usize,
        owner: Option<usize>,
    ) -> Result<Option<usize>, Error> {
        let name = section.attribute("name").unwrap_or_default();
        let Some(path) = section.attribute("parent") else {
            if self.tree.nodes[root].name.is_empty() {
                self.tree.nodes[root].name = name.into();
            }
            return Ok(Some(root));
        };
        self.scene.budget.work(path.len())?;
        let parent = self.tree.find(root, path);
        if !["type", "instance", "instance_placeholder"]
            .iter()
            .any(|&key| section.attributes.contains_key(key))
        {
            return Ok(parent.and_then(|parent| self.tree.nodes[parent].children.get(name).copied()));
        }
        let parent = parent.ok_or_else(|| {
            Error::new(format!("the parent `{path}` of the node `{name}` is gone"))
                .with_help("open the scene in Godot, give the node a parent, and save it")
        })?;
        self.scene.charge(2 * (size_of::<Node>() + name.len()) + 512)?;
        let index = self.tree.nodes.len();
        self.tree.nodes[parent].children.insert(name.into(), index);
        self.tree.nodes.push(Node { name: name.into(), parent: Some(parent), owner, ..Node::default() });
        Ok(Some(index))
    }

    /// Gives a node what its section says, over what it has.
    fn describe(&mut self, node: usize, section: &Section, file: &Rc<TextFile>) -> Result<(), Error> {
        let node = &mut self.tree.nodes[node];
        if let Some(r#type) = section.attribute("type") {
            self.scene.charge(r#type.len())?;
            (node.r#type, node.is_godot_3) = (r#type.into(), file.is_godot_3);
        }
        let groups = section.attributes.get("groups").into_iter().flat_map(|groups| groups.items());
        for group in groups.filter_map(Variant::text) {
            self.scene.charge(group.len() + 64)?;
            node.groups.push(group.into());
        }
        for (name, value) in &section.properties {
            self.scene.charge(name.len() + 256)?;
            node.properties.insert(name.clone(), Property { value: Rc::clone(value), file: Rc::clone(file) });
        }
        if let Some(script) = section.properties.get("script") {
            node.script = self.loader.script(script, file)?;
        }
        Ok(())
    }
}

/// The scene that a node is an instance of, if it is one.
fn instanced_path<'a>(section: &'a Section, file: &'a TextFile) -> Result<Option<&'a str>, Error> {
    let Some(reference) = section.attributes.get("instance") else {
        return Ok(section.attribute("instance_placeholder"));
    };
    let name = section.attribute("name").unwrap_or_default();
    file.external_path(reference).map(Some).ok_or_else(|| {
        Error::new(format!("the node `{name}` is an instance of a scene that the file does not list"))
            .with_help("save the scene again in Godot")
    })
}
