//! What an assertion says, in the words of JUnit or of AssertJ.

use super::writer::Writer;

/// About one expression. The strings are Java source.
pub enum Claim {
    Null,
    NotNull,
    Truth(bool),
    Equal(String),
    /// With the delta.
    Near(String, String),
    Same(String),
    InstanceOf(String),
    Size {
        size: usize,
        is_array: bool,
    },
    Present(bool),
    /// Of its `toString()`.
    Prints(String),
    /// With the delta, if its elements are reals.
    ArrayEqual(String, Option<String>),
    /// AssertJ's only: the elements, and whether their order counts.
    Holds(String, bool),
}

impl Writer<'_, '_> {
    pub fn assertion(&mut self, name: &str, arguments: &[&str]) -> String {
        self.imported(self.dialect.assertions(), name, arguments)
    }

    pub fn claim(&mut self, actual: &str, claim: Claim) -> String {
        if self.dialect.uses_assertj { self.fluent(actual, claim) } else { self.classic(actual, claim) }
    }

    fn classic(&mut self, actual: &str, claim: Claim) -> String {
        let truth = |holds: bool| if holds { "assertTrue" } else { "assertFalse" };
        match claim {
            Claim::Null => self.assertion("assertNull", &[actual]),
            Claim::NotNull => self.assertion("assertNotNull", &[actual]),
            Claim::Truth(holds) => self.assertion(truth(holds), &[actual]),
            Claim::Equal(expected) | Claim::Holds(expected, _) => self.assertion("assertEquals", &[&expected, actual]),
            Claim::Near(expected, delta) => self.assertion("assertEquals", &[&expected, actual, &delta]),
            Claim::Same(expected) => self.assertion("assertSame", &[&expected, actual]),
            Claim::InstanceOf(class) if self.dialect.has_instance_of => {
                self.assertion("assertInstanceOf", &[&format!("{class}.class"), actual])
            }
            Claim::InstanceOf(class) => self.assertion("assertTrue", &[&format!("{actual} instanceof {class}")]),
            Claim::Size { size: 0, is_array: false } => self.assertion("assertTrue", &[&format!("{actual}.isEmpty()")]),
            Claim::Size { size, is_array } => {
                let measure = if is_array { "length" } else { "size()" };
                self.assertion("assertEquals", &[&size.to_string(), &format!("{actual}.{measure}")])
            }
            Claim::Present(is_present) => self.assertion(truth(is_present), &[&format!("{actual}.isPresent()")]),
            Claim::Prints(text) => self.assertion("assertEquals", &[&text, &format!("{actual}.toString()")]),
            Claim::ArrayEqual(expected, None) => self.assertion("assertArrayEquals", &[&expected, actual]),
            Claim::ArrayEqual(expected, Some(delta)) => {
                self.assertion("assertArrayEquals", &[&expected, actual, &delta])
            }
        }
    }

    fn fluent(&mut self, actual: &str, claim: Claim) -> String {
        let tail = match claim {
            Claim::Null => "isNull()".to_owned(),
            Claim::NotNull => "isNotNull()".to_owned(),
            Claim::Truth(holds) => if holds { "isTrue()" } else { "isFalse()" }.to_owned(),
            Claim::Near(expected, _) if expected.ends_with(".NaN") => "isNaN()".to_owned(),
            Claim::Equal(expected) | Claim::ArrayEqual(expected, None) => format!("isEqualTo({expected})"),
            Claim::Near(expected, delta) => format!("isCloseTo({expected}, {})", self.assertion("within", &[&delta])),
            Claim::Same(expected) => format!("isSameAs({expected})"),
            Claim::InstanceOf(class) => format!("isInstanceOf({class}.class)"),
            Claim::Size { size: 0, .. } | Claim::Present(false) => "isEmpty()".to_owned(),
            Claim::Size { size, .. } => format!("hasSize({size})"),
            Claim::Present(true) => "isPresent()".to_owned(),
            Claim::Prints(text) => format!("hasToString({text})"),
            Claim::ArrayEqual(expected, Some(delta)) => {
                format!("containsExactly({expected}, {})", self.assertion("within", &[&delta]))
            }
            Claim::Holds(elements, true) => format!("containsExactly({elements})"),
            Claim::Holds(elements, false) => format!("containsExactlyInAnyOrder({elements})"),
        };
        format!("{}.{tail}", self.assertion("assertThat", &[actual]))
    }

    /// The statement that runs the lambda, and those that go with the other assertions.
    pub fn throws(&mut self, class: &str, message: Option<&str>, lambda: &str) -> (String, Vec<String>) {
        self.role = "message".to_owned();
        let message = message.map(|message| self.text(message));
        if self.dialect.uses_assertj {
            let message = message.map(|message| format!(".hasMessage({message})")).unwrap_or_default();
            return (
                format!("{}.isInstanceOf({class}.class){message};", self.assertion("assertThatThrownBy", &[lambda])),
                Vec::new(),
            );
        }
        let call = self.assertion("assertThrows", &[&format!("{class}.class"), lambda]);
        let Some(message) = message else { return (call + ";", Vec::new()) };
        let thrown = self.variables.claim("thrown");
        let check = self.claim(&format!("{thrown}.getMessage()"), Claim::Equal(message));
        (format!("{class} {thrown} = {call};"), vec![check + ";"])
    }

    pub fn accepts(&mut self, lambda: &str) -> String {
        match self.dialect.uses_assertj {
            true => format!("{}.doesNotThrowAnyException();", self.assertion("assertThatCode", &[lambda])),
            false => self.assertion("assertDoesNotThrow", &[lambda]) + ";",
        }
    }
}
