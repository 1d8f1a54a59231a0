from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.pages import links_in

PAGE = """<link href="style.css"><!-- <a href="withdrawn.whl">x</a> -->
<a data-href="no" href="a%2Bcu118.whl#sha256=0">a</a><br/><A HREF='/b.whl?x=1&amp;y=2'>b</A>
<a href=https://b.invalid/c.whl data-requires-python=">=3.8">c</a><a name="end">"""


def test_only_anchors_are_links_however_they_are_quoted():
    assert links_in(PAGE, "https://a.invalid/whl/") == [
        "https://a.invalid/whl/a%2Bcu118.whl#sha256=0",
        "https://a.invalid/b.whl?x=1&y=2",
        "https://b.invalid/c.whl",
    ]
