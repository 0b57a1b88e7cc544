//! The drawing of a node or an edge, in which yEd keeps its label.

use crate::Error;
use crate::xml::Xml;

#[derive(Default)]
pub(super) struct Drawing {
    /// The first label that is not empty.
    pub label: String,
    /// Whether an edge has an arrowhead at both ends or at neither. yEd calls it directed all the same.
    pub looks_undirected: bool,
}

impl Drawing {
    /// Reads to the end of the element that is open.
    pub fn read(xml: &mut Xml<'_>) -> Result<Self, Error> {
        let mut drawing = Self::default();
        drawing.add_children(xml).map(|()| drawing)
    }

    fn add_children(&mut self, xml: &mut Xml<'_>) -> Result<(), Error> {
        while let Some(element) = xml.child()? {
            match element.name() {
                "NodeLabel" | "EdgeLabel" if self.label.is_empty() => self.label = xml.text()?,
                "Arrows" => {
                    let has_head =
                        |end| xml.attribute(&element, end).map(|it| it.is_some_and(|it| it != "none"));
                    self.looks_undirected = has_head("source")? == has_head("target")?;
                    xml.skip()?;
                }
                _ => self.add_children(xml)?,
            }
        }
        Ok(())
    }
}
