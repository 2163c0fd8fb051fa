"""Tells whether two Java conditions mean the same, by evaluating both in many made-up calls."""

import operator
import random
import re
from collections.abc import Callable

TOKEN = re.compile(r'"[^"]*"|\'.\'|\d+\.?\d*(?:[eE]-?\d+)?[LlDdFf]?|[\w$]+|<<|>>>?|[<>=!]=|&&|\|\||->|\S')
BITWISE = ["<<", ">>", ">>>", "&", "|", "^"]
LEVELS = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">=", "instanceof"], BITWISE, ["+", "-"], ["*", "/", "%"]]
OPERATORS: dict[str, Callable[[float, float], float]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
}
SAMPLES = 3000

# An operator or a leaf's text, and its operands.
Node = tuple[str, list["Node"]]


class Undefined(Exception):
    """The condition would throw in this call."""


class Parser:
    def __init__(self, text: str) -> None:
        text = re.sub(r"args\[(\d+)]", r"arg\1", text)
        # Packages and outer classes are spelled in many ways.
        self.tokens = TOKEN.findall(re.sub(r"\b(?:(?:java|org|com|plume)\.)(?:[a-z]\w*\.)*(?=[A-Z])", "", text))

    def eat(self, *choices: str) -> str:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in choices else ""

    def condition(self) -> Node:
        """`a ? b : c`, where a missing branch promises nothing, and `;` joins several."""
        node = self.binary(0)
        if self.eat("?"):
            node = ("?", [node, self.binary(0), self.condition() if self.eat(":") else ("true", [])])
        return ("&&", [node, self.condition()]) if self.eat(";") else node

    def binary(self, level: int) -> Node:
        if level == len(LEVELS):
            return self.unary()
        node = self.binary(level + 1)
        while symbol := self.eat(*LEVELS[level]):
            node = (symbol, [node, self.binary(level + 1)])
        return node

    def unary(self) -> Node:
        if self.eat("!"):
            return ("==", [self.unary(), ("false", [])])
        if self.eat("-"):
            return ("-", [("0", []), self.unary()])
        if self.eat("("):
            node = self.condition()
            self.eat(")")
        else:
            node = (self.tokens.pop(0), [])
        while symbol := self.eat(".", "[", "->"):
            if symbol == "->":
                return self.binary(0)
            name = self.tokens.pop(0) if symbol == "." else "at"
            node = ("." + name, [node, *(self.arguments() if symbol == "[" or self.eat("(") else [])])
        return node

    def arguments(self) -> list[Node]:
        found = []
        while not self.eat(")", "]"):
            found.append(self.binary(0))
            self.eat(",")
        return found


class Call:
    """Makes up each value when it is first asked for, near the numbers that the conditions name."""

    def __init__(self, seed: int, numbers: list[float], primitives: dict[str, str]) -> None:
        self.seed, self.numbers, self.primitives = seed, numbers, primitives

    def pick(self, key: str, choices: list[float]) -> float:
        return random.Random(f"{self.seed} {key}").choice(choices)

    def is_null(self, node: Node) -> bool:
        name = node[0]
        is_object = name.startswith(("arg", "methodResult", ".get", ".at")) and name not in self.primitives
        return name == "null" or is_object and self.pick(f"null {node}", [0, 0, 1]) == 1

    def holds(self, node: Node) -> bool:
        return self.value(node) != 0

    def value(self, node: Node) -> float:
        match node:
            case ("?", [guard, then, otherwise]):
                return self.holds(then if self.holds(guard) else otherwise)
            case ("&&", [left, right]):
                return self.holds(left) and self.holds(right)
            case ("||", [left, right]):
                return self.holds(left) or self.holds(right)
            case ("!=", operands):
                return not self.holds(("==", operands))
            case ("==", [left, ("true" | "false" as truth, [])]):
                return self.holds(left) == (truth == "true")
            case ("==", [left, right]) | (".equals", [("Objects", []), left, right]):
                if self.is_null(left) or self.is_null(right):
                    return self.is_null(left) == self.is_null(right)
                return self.value(left) == self.value(right)
            case (symbol, [left, right]) if symbol in OPERATORS:
                if symbol in "/%" and self.value(right) == 0:
                    raise Undefined
                return OPERATORS[symbol](self.value(left), self.value(right))
            case (symbol, [left, right]) if symbol in BITWISE:
                return self.pick(f"{self.value(left)} {symbol} {self.value(right)}", self.numbers)
            case (name, [target, *_]) if name.startswith("."):
                self.dereference(target)
                return self.member(node)
        return self.leaf(node)

    def dereference(self, node: Node) -> None:
        if self.is_null(node):
            raise Undefined
        if node[0].startswith("."):
            self.dereference(node[1][-1] if node[0] == ".stream" else node[1][0])

    def member(self, node: Node) -> float:
        match node:
            case (".equals", [left, right]):
                return self.value(("==", [left, right]))
            case (".isEmpty", [target]):
                return self.value((".size", [target])) == 0
            case (".size" | ".length", [target]):
                return abs(self.value(target)) // 1
            case (".abs", [_, operand]):
                return abs(self.value(operand))
            case (".anyMatch", [(".stream", [*_, container]), ("==", [_, ("null", [])])]):
                return self.value((".contains", [container, ("null", [])]))
        is_test = re.match(r"\.(is|has|contains|any|all|starts|ends)", node[0])
        return self.pick(str(node), [0, 1] if is_test else self.numbers)

    def leaf(self, node: Node) -> float:
        name = node[0]
        if name in ("true", "false", '""'):
            return name == "true"
        if name[0].isdigit():
            return float(name.rstrip("LlDdFf"))
        if name == "instanceof" or self.primitives.get(name) == "boolean":
            return self.pick(str(node), [0, 1])
        is_real = self.primitives.get(name) in ("double", "float")
        return self.pick(name, self.numbers) + (self.pick(f"part {name}", [0, 0, 0.5]) if is_real else 0)


def same(label: str, ours: str, primitives: dict[str, str]) -> bool:
    """Calls in which the label itself would throw are left out. `primitives` maps `arg0` to `int`."""
    try:
        parsers = Parser(label), Parser(ours)
        expected, actual = (parser.condition() for parser in parsers)
    except IndexError:
        return False
    named = {int(number) for number in re.findall(r"(?<![\w\[.])\d+", f"{label} {ours}")} | {0}
    numbers = sorted({float(sign * number + step) for number in named for sign in (1, -1) for step in range(-2, 3)})
    for seed in range(1 if expected == actual else SAMPLES):
        call = Call(seed, numbers, primitives)
        try:
            wanted = call.holds(expected)
        except Undefined:
            continue
        try:
            if call.holds(actual) != wanted:
                return False
        except Undefined:
            return False
    return not any(parser.tokens for parser in parsers)
