FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 SIGNALBOX_HOME=/data HF_HOME=/models
RUN useradd --create-home signalbox && install -d -o signalbox /data /models

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && rm -r /source

USER signalbox
# Puts the English encoder and reranker in the image, so that a new container needs no download.
RUN SIGNALBOX_HOME=/tmp/first signalbox client create first --template saas && rm -r /tmp/first

EXPOSE 8501
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/api/ready')"]
ENTRYPOINT ["signalbox"]
CMD ["serve", "--host", "0.0.0.0"]
