from tests.support.site import page


def test_a_link_is_followed(site, run):
    url = site.serve({"/": page("Home", '<a href="/prices">Pricing</a>'), "/prices": page("Pricing")})
    assert run("Open the pricing page", url).done
    assert site.got("/prices") == [{}]
