"""The local models that Signalbox chooses by itself."""

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "ibm-granite/granite-embedding-107m-multilingual"
ENGLISH_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
MULTILINGUAL_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
DEFAULT_NLI_MODEL = "cross-encoder/nli-MiniLM2-L6-H768"

# Stored vectors and fitted thresholds hold for these weights only.
REVISIONS = {
    DEFAULT_ENCODER: "751bff37182d3f1213fa05d7196b954e230abad9",
    MULTILINGUAL_ENCODER: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    ENGLISH_RERANKER: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    MULTILINGUAL_RERANKER: "1427fd652930e4ba29e8149678df786c240d8825",
    DEFAULT_NLI_MODEL: "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
}


def reranker_name(*, multilingual: bool) -> str:
    return MULTILINGUAL_RERANKER if multilingual else ENGLISH_RERANKER
