mod cases;
mod examples;
mod oracle;
mod properties;
