"""Every program that differs from a function by one small slip."""

import ast
from copy import deepcopy

OPERATORS = [
    (ast.Add, ast.Sub, ast.Mult),
    (ast.And, ast.Or),
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
]
# Functions, methods, fields and words that are mistaken for each other.
CONFUSED = [
    ("any", "all"),
    ("tuple", "list", "set", "frozenset"),
    ("sorted", "reversed"),
    ("pop", "popleft"),
    ("append", "extend", "appendleft"),
    ("add", "discard"),
    ("columns", "stock", "waste"),
    ("rank", "suit"),
    ("won", "lost", "playing", "draw"),
]


def mutants(source):
    tree = ast.parse(source)
    function, found = tree.body[-1], {}
    variables = {arg.arg for arg in function.args.args} | {
        node.id for node in ast.walk(function) if isinstance(getattr(node, "ctx", 0), ast.Store)
        and isinstance(node, ast.Name)
    }  # fmt: skip
    for parent in ast.walk(function):
        for field, value in ast.iter_fields(parent):
            nodes = value if isinstance(value, list) else [value]
            for at, node in enumerate(nodes):
                for slip in slips(node, sorted(variables)):
                    changed = [*nodes[:at], slip, *nodes[at + 1 :]]
                    setattr(parent, field, changed if nodes is value else slip)
                    found[ast.unparse(tree)] = None
                    setattr(parent, field, value)
    found.pop(ast.unparse(tree), None)
    return list(found)


def alternatives(item, groups):
    return [other for group in groups if item in group for other in group if other != item]


def altered(node, **fields):
    copy = deepcopy(node)
    vars(copy).update(fields)
    return copy


def slips(node, variables):
    """The nodes that might be written in place of this one."""
    yield from (operator() for operator in alternatives(type(node), OPERATORS))
    if isinstance(node, ast.stmt):
        yield ast.Pass()
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    match node:
        case ast.If(test=test) | ast.IfExp(test=test) | ast.While(test=test):
            for other in (ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), test)):
                yield altered(node, test=other)
        case ast.For(body=body):
            yield altered(node, body=[*body, ast.Break()])
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(number + change) for change in (-1, 1))
        case ast.Constant(value=None):
            yield from (ast.Constant(False), ast.List([]))
        case ast.Constant(value=word):
            yield from map(ast.Constant, ["", *alternatives(word, CONFUSED)])
        case ast.Name(id=name):
            others = variables if name in variables else alternatives(name, CONFUSED)
            yield from map(ast.Name, others)
        case ast.Attribute(value=owner, attr=name):
            yield owner
            yield from (ast.Attribute(owner, other) for other in alternatives(name, CONFUSED))
        case ast.UnaryOp(operand=operand) | ast.Subscript(value=operand):
            yield operand
        case ast.BinOp(left=left, right=right):
            yield from (left, right)
        case ast.BoolOp(values=values):
            yield from (*values, altered(node, values=values[::-1]))
        case ast.Slice(lower=lower, upper=upper):
            yield ast.Slice(upper, lower)
        case ast.Call(args=arguments):
            yield from (*arguments, altered(node, args=arguments[::-1]))
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            yield altered(node, elts=items[::-1])
            yield from (altered(node, elts=items[:n] + items[n + 1 :]) for n in range(len(items)))
