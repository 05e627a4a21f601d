"""Shader nodes as Blender evaluates them: through groups, reroutes and muted nodes."""

from dataclasses import dataclass

import bpy


@dataclass(frozen=True)
class Node:
    data: bpy.types.Node
    group: "Node | None" = None
    """The group node that it is seen through, since many may share its tree."""

    @property
    def type(self) -> str:
        return str(self.data.type)

    @property
    def name(self) -> str:
        return str(self.data.name)

    @property
    def inputs(self) -> list["Socket"]:
        return [Socket(it, self) for it in self.data.inputs if it.enabled]

    def input(self, *names: str) -> "Socket | None":
        """By any of the names that versions of Blender have for it."""
        return next((it for it in self.inputs if it.data.name in names), None)

    def value(self, name: str) -> tuple[float, ...]:
        """What is typed into an input, or into the group's that feeds it."""
        socket = Socket(self.data.inputs[name], self)
        origin = socket.origin()
        is_typed = not origin.data.is_output or origin.node.type in ("RGB", "VALUE")
        return (origin if is_typed else socket).value()

    def source(self, name: str) -> "Socket | None":
        """The output that feeds an input."""
        socket = self.input(name)
        return socket.source() if socket else None

    def before(self, name: str) -> "Node | None":
        source = self.source(name)
        return source.node if source else None


@dataclass(frozen=True)
class Socket:
    data: bpy.types.NodeSocket
    node: Node

    def value(self) -> tuple[float, ...]:
        """As three numbers."""
        value = self.data.default_value
        return (float(value),) * 3 if isinstance(value, int | float) else (*value, 0.0)[:3]

    def origin(self) -> "Socket":
        """The output that feeds this input, or else the input that has its value."""
        link = next((it for it in self.data.links if it.is_valid and not it.is_muted), None)
        if link is None:
            return self

        node = Node(link.from_node, self.node.group)
        output = Socket(link.from_socket, node)
        if not node.data.mute and node.type not in ("REROUTE", "GROUP", "GROUP_INPUT"):
            return output
        passed = output.passed_on()
        return passed.origin() if passed else self

    def source(self) -> "Socket | None":
        origin = self.origin()
        return origin if origin.data.is_output else None

    def passed_on(self) -> "Socket | None":
        """The input whose value this output only passes on."""
        node = self.node
        if node.type == "REROUTE":
            return node.inputs[0] if node.inputs[0].data.is_linked else None
        if node.data.mute:
            links = (it for it in node.data.internal_links if it.to_socket == self.data)
            return next((Socket(it.from_socket, node) for it in links), None)

        other = node.group if node.type == "GROUP_INPUT" else group_output(node)
        inputs = other.inputs if other else []
        return next((it for it in inputs if it.data.identifier == self.data.identifier), None)


def group_output(group: Node) -> Node | None:
    nodes = group.data.node_tree.nodes if group.data.node_tree else ()
    outputs = (it for it in nodes if it.type == "GROUP_OUTPUT" and it.is_active_output)
    return next((Node(it, group) for it in outputs), None)


def output_of(block: bpy.types.Material | bpy.types.World) -> Node | None:
    """From Blender 5 on, nodes are always used."""
    tree = block.node_tree
    if not tree or (bpy.app.version < (5, 0) and not block.use_nodes):
        return None
    output = tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES")
    return Node(output) if output else None
