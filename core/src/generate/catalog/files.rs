//! Files in a test's `@TempDir`: the folder itself, a file that is not there, and one with content.

use std::rc::Rc;

use super::jdk::{FILE_IN_FOLDER, FILE_OF_PATH, FILE_WITH_CONTENT, Recipe};
use super::{Catalog, Op, OpKind};
use crate::model::Type;

const PATH: &str = "java.nio.file.Path";

impl Catalog<'_> {
    pub(super) fn temp_files(&self, wanted: &Type) -> Option<Vec<Rc<Op>>> {
        (self.supplies.has_temp_dir && (wanted.is(PATH) || wanted.is("java.io.File"))).then_some(())?;
        let path = Type::named(PATH);
        let folder = Rc::new(self.blank_op(OpKind::Scratch, &self.class_of(&path)?, "directory", &path));
        let from = |recipe: &'static Recipe, source: &Rc<Op>| {
            let op = Rc::into_inner(self.new_jdk_op(recipe.class, recipe.member, recipe.parameters, None)?)?;
            Some(Rc::new(Op { recipe: Some(recipe), sources: vec![Some(source.clone())], ..op }))
        };
        let missing = from(&FILE_IN_FOLDER, &folder)?;
        let paths = [from(&FILE_WITH_CONTENT, &missing)?, missing, folder];
        if wanted.is(PATH) { Some(paths.into()) } else { paths.iter().map(|path| from(&FILE_OF_PATH, path)).collect() }
    }
}
