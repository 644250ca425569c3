"""The review pages."""

from django.urls import include, path

from review.views import backfill, desk, history, ruling, verdict

_PAGES = [
    path("", desk.review, name="review"),
    path("samples/", desk.draw, name="review-draw"),
    path("samples/<int:sample>/unskip/", desk.unskip, name="review-unskip"),
    path("draws/<int:draw>/skip/", desk.skip, name="review-skip"),
    path("doubts/", desk.doubts, name="review-doubts"),
    path("detached/<slug:key>/", desk.settle_detached, name="review-detached"),
    path("claims/<str:key>/ruling/", ruling.rule, name="review-rule"),
    path("claims/<str:key>/preview/", ruling.preview, name="review-preview"),
    path("rulings/<slug:key>/undo/", ruling.undo_ruling, name="review-undo"),
    path("backfill/", backfill.backfill, name="review-backfill"),
    path("verdict/", verdict.verdict, name="review-verdict"),
    path("runs/<slug:key>/", verdict.decide_run, name="review-run"),
    path("rules/roll-back/", verdict.roll_back_rule, name="review-roll-back"),
    path("entries/", verdict.switch_entries, name="review-entries"),
    path("overrides/<slug:key>/undo/", verdict.undo_override, name="review-override-undo"),
    path("offers/", verdict.offers, name="review-offers"),
    path("offers/<slug:key>/", verdict.answer_offer, name="review-offer"),
    path("history/", history.history, name="review-history"),
    path("history/cases.jsonl", history.download_cases, name="review-cases"),
]

urlpatterns = [path("review/", include(_PAGES))]
