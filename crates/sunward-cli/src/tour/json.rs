//! A tour as one JSON object.

use std::io::{self, Write};

use sunward::tour::Tour;

use super::Answer;
use crate::choice::name_of;
use crate::places::write_snapped;
use crate::report::{Number, Status, write_json_legs};

impl<W: Number> Answer<'_, W> {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.tour {
            Some(tour) => self.write_tour_fields(out, tour)?,
            None => write!(out, r#"{{"cost":null,"order":null,"#)?,
        }
        if let Status::Unreachable = self.summary.status {
            write!(out, r#""unreachable":{},"#, serde_json::json!(self.names_of(&self.unreachable)))?;
        }
        self.graph.iter().try_for_each(|graph| write_snapped(out, graph, &self.places))?;
        self.summary.finish_json(out)
    }

    fn write_tour_fields(&self, out: &mut impl Write, tour: &Tour<W>) -> io::Result<()> {
        write!(out, r#"{{"cost":"#)?;
        tour.cost.write_exactly(out)?;
        write!(out, r#","order":"#)?;
        serde_json::to_writer(&mut *out, &self.names_of(&tour.order))?;
        write!(out, r#","closed":{},"method":"{}","#, tour.is_closed, name_of(tour.method))?;
        if let Some((graph, path)) = self.graph.zip(tour.path.as_ref()) {
            write!(out, r#""path":{{"cost":"#)?;
            path.cost.write_exactly(out)?;
            write_json_legs(out, graph, path, &tour.legs)?;
            write!(out, "}},")?;
        }
        if self.args.history {
            write!(out, r#""history":["#)?;
            for (index, best) in tour.history.iter().enumerate() {
                let (comma, seconds) = (if index > 0 { "," } else { "" }, best.elapsed.as_secs_f64());
                write!(
                    out,
                    r#"{comma}{{"step":{},"seconds":{seconds:.9},"cost":{}}}"#,
                    best.step, best.cost
                )?;
            }
            write!(out, "],")?;
        }
        Ok(())
    }
}
