"""Finding the clauses of the secrecy code, and importing it with a switch on each."""

import ast
import sys
from importlib.machinery import PathFinder, SourceFileLoader

SECRECY = {
    "cli.prompt.discretion": (),
    "cli.secrecy": (),
    "reading.audience": (),
    "reading.cutting": (),
    "reading.entries": ("_visible", "versions", "fixes", "revised_by", "sees", "last_reminder"),
    "reading.guises": (),
    "reading.known": (),
    "reading.luck": (),
    "reading.secrets": (),
    "reading.showing": (),
    "reading.view": (
        "state",
        "known",
        "scores_hidden",
        "veil",
        "name",
        "frames",
        "unknown_names",
    ),
    "recording.backstage": (),
    "recording.giveaways": (),
    "recording.guard": (),
    "recording.lookout": (),
    "recording.recorder": ("decide", "giveaways", "_sayable", "setting"),
    "recording.refusals": (),
    "recording.replacement": (
        "_keep_readers",
        "_lend_dice",
        "_rolls_unseen",
        "_rolls_openly",
        "require_same_veils",
    ),
}
"""Each module, with its functions that keep secrets unless all of them do."""


class Switches:
    """`mattered` gathers the clauses whose removal would have changed a value."""

    def __init__(self):
        self.clauses, self.mattered, self.removed = [], set(), None
        self.tables = {}

    def add(self, name):
        twins = sum(clause.partition(" #")[0] == name for clause in self.clauses)
        self.clauses.append(f"{name} #{twins + 1}" if twins else name)
        return len(self.clauses) - 1

    def note(self, clause, value, without):
        if bool(value) != without:
            self.mattered.add(clause)
        return value

    def keeps(self, clause):
        self.mattered.add(clause)
        return clause != self.removed

    def remove(self, clause):
        self.removed = clause
        if clause in self.tables:
            module, name, at = self.tables[clause]
            table = getattr(sys.modules[module], name)
            setattr(sys.modules[module], name, table[:at] + table[at + 1 :])

    def find_spec(self, name, path, target=None):
        if (module := name.removeprefix("tracker.")) not in SECRECY:
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = _Loader(name, spec.origin, self, module)
        return spec


class _Loader(SourceFileLoader):
    def __init__(self, name, path, switches, module):
        super().__init__(name, path)
        self.switches, self.module = switches, module

    def exec_module(self, module):
        tree = ast.parse(self.get_source(self.name))
        tree = ast.fix_missing_locations(_Wiring(self.switches, self.module).visit(tree))
        module._switches = self.switches
        exec(compile(tree, self.path, "exec"), vars(module))
        for name, table in vars(module).items():
            if name[0] == "_" and type(table) is tuple and not SECRECY[self.module]:
                for at, member in enumerate(table):
                    label = getattr(member, "__name__", None) or getattr(member, "name", member)
                    clause = self.switches.add(f"{self.module} {name}: {label}")
                    self.switches.tables[clause] = self.name, name, at


def _code(template, *nodes):
    """An expression, with these nodes in place of _0, _1 and so on."""

    class Filling(ast.NodeTransformer):
        def visit_Name(self, name):
            return nodes[int(name.id[1:])] if name.id[1:].isdigit() else name

    return Filling().visit(ast.parse(template, mode="eval").body)


class _Wiring(ast.NodeTransformer):
    """A clause is a side of `and` or `or`, an `if`, a `case`, a call that stands alone, a class in
    `isinstance`, a field in `replace`, or a member of one of a module's tables."""

    def __init__(self, switches, module):
        self.switches, self.module, self.function = switches, module, ""

    def visit_FunctionDef(self, node):
        outer, wanted = self.function, SECRECY[self.module]
        if outer or not wanted or node.name in wanted:
            self.function = outer or node.name
            node.body = [self.visit(statement) for statement in node.body]
            self.function = outer
        return node

    def visit(self, node):
        looks_in = self.function or isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
        return super().visit(node) if looks_in else node

    def _add(self, kind, node):
        return self.switches.add(f"{self.module} {self.function}: {kind} {ast.unparse(node)}")

    def _switched(self, kind, node, without):
        if isinstance(node, ast.Constant | ast.Tuple):
            return node  # A default, as in `alias or None`.
        clause = self._add(kind, node)
        kept = f"_switches.note({clause}, _0, {without})"
        return _code(f"{without} if _switches.removed == {clause} else {kept}", self.visit(node))

    def visit_BoolOp(self, node):
        both = isinstance(node.op, ast.And)
        node.values = [self._switched("and" if both else "or", v, both) for v in node.values]
        return node

    def visit_If(self, node):
        node.test = self._switched("if", node.test, False)
        node.body, node.orelse = (list(map(self.visit, b)) for b in (node.body, node.orelse))
        return node

    def visit_IfExp(self, node):
        otherwise = self._add("else of", node.test)
        test = self._switched("if", node.test, False)
        always = f"_switches.removed == {otherwise} or _switches.note({otherwise}, _0, True)"
        return ast.IfExp(_code(always, test), self.visit(node.body), self.visit(node.orelse))

    def visit_comprehension(self, node):
        node.iter = self.visit(node.iter)
        node.ifs = [self._switched("only if", test, True) for test in node.ifs]
        return node

    def visit_match_case(self, node):
        kept = f"_switches.keeps({self._add('case', node.pattern)})"
        guard = self._switched("case if", node.guard, True) if node.guard else ast.Constant(True)
        node.guard, node.body = _code(f"_0 and {kept}", guard), list(map(self.visit, node.body))
        return node

    def visit_Expr(self, node):
        if not isinstance(node.value, ast.Call | ast.YieldFrom):
            return self.generic_visit(node)
        kept = _code(f"_switches.keeps({self._add('do', node.value)})")
        return ast.If(kept, [self.generic_visit(node)], [])

    def visit_Call(self, node):
        called = getattr(node.func, "id", "")
        fields = [self._add("field", k) for k in node.keywords] if called == "replace" else []
        self.generic_visit(node)
        for at, clause in enumerate(fields):
            name, value = node.keywords[at].arg, node.keywords[at].value
            kept = _code(f"{{{name!r}: _0}} if _switches.keeps({clause}) else {{}}", value)
            node.keywords[at] = ast.keyword(None, kept)
        if called == "isinstance" and isinstance(node.args[1], ast.BinOp):
            kinds = [_code(k) for k in ast.unparse(node.args[1]).split(" | ")]
            kept = (f"_0 if _switches.keeps({self._add('class', k)}) else ()" for k in kinds)
            node.args[1] = ast.Tuple(list(map(_code, kept, kinds)), ast.Load())
        return node
