from django.urls import include, path, re_path

from campaigns.views import accounts, actions, dashboard, joining, log, numbers, options, people, sheets

ID = "[0-9a-f]{12}"
WHO = f"(?P<who>{ID})"
SUBJECT = f"(?P<who>{ID}|table)"

at_a_table = [
    path("", dashboard.home, name="table"),
    path("live/", dashboard.stream, name="stream"),
    re_path(rf"^do/(?P<name>[a-z_]+)/{SUBJECT}/$", actions.act, name="act"),
    re_path(rf"^why/{SUBJECT}/$", numbers.why, name="why"),
    path("new/", sheets.create, name="new-character"),
    re_path(rf"^sheet/{WHO}/$", sheets.sheet, name="sheet"),
    re_path(rf"^sheet/{WHO}/(?P<tab>gear|force|log)/$", sheets.sheet, name="sheet"),
    re_path(rf"^sheet/{WHO}/edit/$", sheets.edit, name="edit"),
    re_path(rf"^sheet/{WHO}/write/(?P<name>[a-z_]+)/$", sheets.write, name="write"),
    re_path(rf"^sheet/{WHO}/menu/$", sheets.menu, name="menu"),
    path("log/", log.log, name="log"),
    re_path(rf"^undo/(?P<ref>{ID})/$", log.undo_entry, name="undo"),
    path("adventure-end/", dashboard.adventure_end, name="adventure-end"),
    path("conflict/", dashboard.conflict, name="conflict"),
    path("options/", options.options, name="options"),
    path("invite/", people.invite, name="invite"),
    path("people/", people.people, name="people"),
    path("people/code/", people.renew_code, name="renew-code"),
    path("people/co-gm/", people.invite_co_gm, name="invite-co-gm"),
    path("people/co-gm/remove/", people.remove_co_gm, name="remove-co-gm"),
    re_path(rf"^people/claim/(?P<claim>{ID})/$", people.answer_claim, name="answer-claim"),
    re_path(rf"^people/{WHO}/link/$", people.link_for_seat, name="seat-link"),
    re_path(rf"^people/{WHO}/remove/$", people.remove_player, name="remove-player"),
]

urlpatterns = [
    re_path(rf"^(?P<door>gm|play)/(?P<campaign>{ID})/", include(at_a_table)),
    path("", accounts.front, name="front"),
    path("healthz", accounts.healthz, name="healthz"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("campaigns/new/", accounts.create_campaign, name="new-campaign"),
    path("link/<slug:token>/", accounts.follow_link, name="link"),
    path("join/", joining.enter_code, name="join"),
    path("join/<slug:code>/", joining.pick, name="pick"),
    path("join/<slug:code>/new/", joining.create, name="join-new"),
]

handler400 = "campaigns.views.errors.bad_request"
handler403 = "campaigns.views.errors.forbidden"
handler404 = "campaigns.views.errors.not_found"
handler500 = "campaigns.views.errors.server_error"
