"""The shop's tables."""

# Field types can only be inferred by the django-stubs plugin, which the rest of the project has no use for.
# mypy: disable-error-code="var-annotated"

from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=100)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.name)


class Category(Named):
    class Meta:
        verbose_name_plural = "categories"


class Supplier(Named):
    email = models.EmailField("contact email")
    phone = models.CharField(max_length=30, blank=True)
    country = models.CharField(
        max_length=2,
        choices=[("DK", "Denmark"), ("DE", "Germany"), ("JP", "Japan"), ("PT", "Portugal"), ("GB", "United Kingdom")],
    )
    preferred = models.BooleanField(default=False)


class Product(Named):
    sku = models.CharField("SKU", max_length=20, unique=True)
    category = models.ForeignKey(Category, models.PROTECT)
    supplier = models.ForeignKey(Supplier, models.PROTECT, null=True, blank=True)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    stock = models.PositiveIntegerField("units in stock", default=0)
    published = models.BooleanField(default=True)
    available_from = models.DateField(null=True, blank=True)
    description = models.TextField(blank=True)


class Customer(Named):
    email = models.EmailField(unique=True)
    phone = models.CharField(max_length=30, blank=True)
    city = models.CharField(max_length=60, blank=True)
    tier = models.CharField(
        max_length=10, choices=[("standard", "Standard"), ("silver", "Silver"), ("gold", "Gold")], default="standard"
    )
    newsletter = models.BooleanField("subscribed to newsletter", default=False)
    notes = models.TextField(blank=True)


class Order(models.Model):
    reference = models.CharField(max_length=20, unique=True)
    customer = models.ForeignKey(Customer, models.CASCADE)
    product = models.ForeignKey(Product, models.PROTECT)
    quantity = models.PositiveIntegerField(default=1)
    status = models.CharField(
        max_length=10,
        choices=[("pending", "Pending"), ("paid", "Paid"), ("shipped", "Shipped"), ("cancelled", "Cancelled")],
        default="pending",
    )
    placed_on = models.DateField()
    gift_wrap = models.BooleanField(default=False)
    tracking_number = models.CharField(max_length=30, blank=True)

    def __str__(self) -> str:
        return str(self.reference)
