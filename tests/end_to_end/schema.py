"""The JSON Schemas in schemas/, and which part of one describes which part of a document."""
import json

from jsonschema import Draft202012Validator

from harness import SOURCE


class Schema:
    def __init__(self, name):
        self.root = json.loads((SOURCE / f"schemas/{name}.schema.json").read_text())
        self.validator = Draft202012Validator(self.root)

    def faults(self, document):
        return [f"{fault.json_path}: {fault.message}"
                for fault in self.validator.iter_errors(document)]

    def accepts(self, value, rule):
        return self.validator.evolve(schema=rule).is_valid(value)

    def resolved(self, rule):
        """A rule with what it refers to. Its own words come first."""
        if "$ref" not in rule:
            return rule
        target = self.root
        for step in rule["$ref"].split("/")[1:]:
            target = target[step]
        return {**self.resolved(target), **{key: rule[key] for key in rule if key != "$ref"}}

    def objects(self, part=None):
        """Each table of `properties`, which stands for one kind of object."""
        part = self.root if part is None else part
        if isinstance(part, dict) and "properties" in part:
            yield part["properties"]
        for child in part.values() if isinstance(part, dict) else part:
            if isinstance(child, (dict, list)):
                yield from self.objects(child)

    def walk(self, value, stated=None, path=()):
        """For each value in a valid document: its path, the value, the rule as it is stated there,
        and the rule resolved to the alternative that fits."""
        stated = self.root if stated is None else stated
        rule = self.resolved(stated)
        while "anyOf" in rule and "type" not in rule:
            rule = self.resolved(next(one for one in rule["anyOf"] if self.accepts(value, one)))
        yield path, value, stated, rule
        if isinstance(value, dict):
            for key, member in value.items():
                inner = rule["properties"][key] if key in rule.get("properties", ()) else rule.get(
                    "additionalProperties")
                if not isinstance(inner, dict):
                    raise AssertionError(f"the schema does not describe {(*path, key)}")
                yield from self.walk(member, inner, (*path, key))
        elif isinstance(value, list):
            for index, item in enumerate(value):
                inner = rule["prefixItems"][index] if "prefixItems" in rule else rule["items"]
                yield from self.walk(item, inner, (*path, index))

    def unused_keys(self, documents):
        """The keys that no document has, each with the first key of its object."""
        used = {id(stated) for document in documents for _, _, stated, _ in self.walk(document)}
        return [(next(iter(keys)), key) for keys in self.objects() for key in keys
                if id(keys[key]) not in used]
